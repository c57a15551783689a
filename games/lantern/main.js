// The Last Lantern: kindle the island's beacons and reach the lighthouse before the oil runs out.
import { night } from './night.js';
import { lost, pause, title, won } from './screens.js';

$.window.title('The Last Lantern').size(1280, 720);
$.gfx.filter(true);
$.world.color('black').sort('depth');

$.input.bind('flare', ['space', 'gamepad.a', 'mouse.left']);
$.input.bind('pause', ['escape', 'p', 'gamepad.start']);
$.input.bind('restart', ['r', 'gamepad.back']);
$.update(() => $.input.pressed('m') && $.sound.mute(!$.sound.mute()));

$.store.load();
for (const [name, scene] of Object.entries({ title, night, pause, won, lost })) {
    $.scene.add(name, scene);
}
$.scene.load('title');
