// $.window, and the picture's logical size.
import * as check from './check.js';
import { extend, namespace } from './core.js';
import { MAX_SIDE } from './textures.js';

const native = import.meta.native;

/** In the order of dio_scaling. */
const SCALINGS = ['fit', 'pixel', 'expand'];

const window = namespace('window');
extend(window, {
    size(w, h) {
        if (w === undefined) return native.size();
        native.setSize(check.integer('$.window.size', 'w', w, 1, MAX_SIDE),
            check.integer('$.window.size', 'h', h, 1, MAX_SIDE));
        return window;
    },
    title: (title) => (native.setTitle(check.string('$.window.title', 'the title', title)), window),
    scaling(mode) {
        native.setScaling(check.oneOf('$.window.scaling', 'the mode', mode, SCALINGS));
        return window;
    },
    fullscreen: (on) =>
        on === undefined ? native.fullscreen(false, false) : (native.fullscreen(true, on), window),
});
extend(namespace('gfx'), {
    size: (w) => (w === undefined ? native.size() : check.onlyReads('$.gfx.size', '$.window.size')),
});
