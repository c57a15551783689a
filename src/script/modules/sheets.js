// Aseprite and TexturePacker sheets: .sprite('hero.json'), .frame(name), .play and fromSlice.
import * as check from './check.js';
import { extend, namespace } from './core.js';
import { part } from './mesh.js';
import { defineAttributes, defineMethods, methods } from './nodes.js';
import './sprites.js';

const native = import.meta.native;
const { sprite, frame } = methods;

Object.assign(methods, {
    /** @this {Diorama.Selection} @param {any} source */
    sprite(source) {
        const isSheet = typeof source === 'string' && /\.json$/i.test(source);
        if (!isSheet) return sprite.call(this, source);
        native.show(this._ids, source);
        return this;
    },
    /** @this {Diorama.Selection} @param {any} which */
    frame(which) {
        if (typeof which !== 'string') return frame.call(this, which);
        native.showFrame(this._ids, which);
        return this;
    },
});

defineMethods({
    play(tag, options) {
        const { speed = 1, loop } = check.options('.play', 'options', options);
        native.play(this._ids, check.string('.play', 'the tag', tag),
            check.range('.play', 'speed', speed, 0), loop !== undefined, loop);
        return this;
    },
});
defineAttributes({
    play: (selection, tag) => (tag === undefined ? undefined : selection.play(tag)),
});

extend(namespace('mesh'), {
    fromSlice(atlas, name, which = 0, options = undefined) {
        const call = '$.mesh.fromSlice';
        const { bone, bones, depth, texture } = check.options(call, 'options', options);
        check.string(call, "the sheet's path", atlas);
        const index = typeof which === 'string'
            ? native.findFrame(atlas, which)
            : check.number(call, 'the frame', which ?? 0);
        const found = native.slice(atlas, check.string(call, "the slice's name", name), index);
        if (!found) return null;
        const { x, y, left, top, right, bottom, u0, v0, u1, v1, u2, v2 } = found;
        const quad = part({
            verts: [left, top, right, top, right, bottom, left, bottom],
            uv: [u0, v0, u1, v1, u1 + u2 - u0, v1 + v2 - v0, u2, v2],
            tris: [0, 1, 2, 0, 2, 3],
            bones: bones ?? (bone === undefined ? [] : Array(4).fill(bone)),
            depth,
            texture: texture ?? found.texture,
        });
        return Object.assign(quad, { slice: { name, frame: which ?? 0 }, pivot: { x, y } });
    },
});
