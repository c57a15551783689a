// A harbour at dusk, in which flat pictures, meshes and a Real2D character share one depth buffer.
import { addHarbour } from './harbour.js';
import { addKeeper } from './keeper.js';
import { addKraken } from './kraken.js';
import { addLanterns } from './lanterns.js';
import { addLighthouse } from './lighthouse.js';
import { HEIGHT, WIDTH } from './stage.js';

$.window.title('Diorama').size(WIDTH, HEIGHT).scaling('fit');
$.gfx.filter('linear');

let foggy = true;
let picked = '';

$.ready(() => {
    addHarbour();
    addLighthouse();
    addKraken();
    addLanterns();
    addKeeper();
});

$.update(() => {
    if ($.input.pressed('f')) foggy = !foggy;
    if ($.input.pressed('escape')) $.quit();
    if ($.input.mousePressed()) {
        const { x, y } = $.input.mouse();
        const name = $.gfx.pick(x, y).attr('name') ?? 'A mesh';
        picked = `${name}, at depth ${$.gfx.depthAt(x, y).toFixed(2)}`;
    }
});

$.render(() => {
    $.gfx.fog(foggy && { color: 'rgba(120, 70, 140, 0.4)', near: 0.45, far: 1 });
    $.gfx.text('Diorama', 40, 26, { size: 52, color: '#fff3e0' });
    $.gfx.text('Flat pictures with depth, light and a far side', 42, 92, { color: '#f0d4e4' });
    const help = picked || 'Drag or arrows: turn the keeper    Click: pick    F: fog';
    const [width] = $.gfx.measureText(help, 17);
    $.gfx.draw.rect(28, HEIGHT - 56, width + 32, 36, '#0d1638d8', { cornerRadius: 18 });
    $.gfx.text(help, 44, HEIGHT - 48, { size: 17, color: '#d8f0f4' });
});
