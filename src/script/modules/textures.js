// Textures, which games know by their ids. A sprite id is the same thing.
import * as check from './check.js';
import { extend, namespace } from './core.js';

export const native = import.meta.native;
export const MAX_SIDE = 16384;

/** A path, which is loaded, or an id, which may be stale. @type {check.Check<number>} */
export function checkTexture(call, name, value) {
    if (typeof value === 'string') return native.load(value);
    if (typeof value !== 'number') return check.fail(call, name, 'a path or a texture id', value);
    return value > 0 && value < 2 ** 31 ? value : 0;
}

/** The same, but a stale id is an error. @type {check.Check<{id: number} & Diorama.Size>} */
export function checkLiveTexture(call, name, value) {
    const id = checkTexture(call, name, value);
    const size = native.size(id);
    return size ? { id, ...size } : check.fail(call, name, 'a live texture', value, RangeError);
}

extend(namespace('gfx'), {
    texture: (path) => native.load(check.string('$.gfx.texture', 'the path', path)),
    createTexture(w, h, pixels) {
        const call = '$.gfx.createTexture';
        const size = check.integer(call, 'w', w, 1, MAX_SIDE) *
            check.integer(call, 'h', h, 1, MAX_SIDE) * 4;
        if (pixels === undefined) return native.create(w, h, new Uint8Array(0));
        const bytes = Array.isArray(pixels) ? Uint8ClampedArray.from(pixels) : pixels;
        if (!ArrayBuffer.isView(bytes) || bytes.byteLength !== size) {
            check.fail(call, 'pixels', `${size} bytes of RGBA`, pixels);
        }
        // Natives read whole pixels, which must be aligned.
        return native.create(w, h, bytes.byteOffset % 4 ? Object(bytes).slice() : bytes);
    },
    freeTexture: (id) => native.destroy(check.anyNumber('$.gfx.freeTexture', 'the id', id)),
    textureSize: (texture) =>
        native.size(checkTexture('$.gfx.textureSize', 'the texture', texture)),
    pixels: (texture) => native.pixels(
        texture === undefined ? 0 : checkLiveTexture('$.gfx.pixels', 'the texture', texture).id),
});
