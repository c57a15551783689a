// The Last Lantern: kindle the island's beacons and reach the lighthouse before the oil runs out.
import { KEEPER } from './keeper.js';
import { night } from './night.js';
import { lost, pause, title, won } from './screens.js';

$.window.title('The Last Lantern').size(1280, 720);
$.gfx.filter(true);
$.world.color('black').sort('depth');

$.input.bind('flare', ['space', 'gamepad.a', 'mouse.left']);
$.input.bind('pause', ['escape', 'p', 'gamepad.start']);
$.input.bind('restart', ['r', 'gamepad.back']);
$.update(() => $.input.pressed('m') && $.sound.mute(!$.sound.mute()));

// What is first decoded in play would hold up that frame.
$.real2d.load(KEEPER, { width: 160 });
for (const name of ['arrow', 'oil', 'wraith']) $.gfx.texture(`art/${name}.png`);
for (const name of $.files.list('sounds')) if (name !== 'night.ogg') $.sound.load(`sounds/${name}`);

$.store.load();
for (const [name, scene] of Object.entries({ title, night, pause, won, lost })) {
    $.scene.add(name, scene);
}
$.scene.load('title');
