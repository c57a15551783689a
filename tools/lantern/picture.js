// Pictures as {w, h, rgba}, colours as [r, g, b] or [r, g, b, a] from 0 to 255, and noise.
import { Buffer } from 'node:buffer';
import { writeFileSync } from 'node:fs';
import { deflateSync, gzipSync } from 'node:zlib';

export const TURN = 2 * Math.PI;
export const hex = (value) => [value >> 16, (value >> 8) & 255, value & 255];
export const mix = (a, b, share) => a.map((value, i) => value + (b[i] - value) * share);

/** From 0 to 1, and the same for the same numbers. */
export function hash(x, y = 0, z = 0) {
    let bits = Math.imul(x, 0x2c9277b5) ^ Math.imul(y + 77, 0x5f356495) ^ Math.imul(z, 0x3d4d51cb);
    for (const shift of [15, 13]) bits = Math.imul(bits ^ (bits >>> shift), 0x6b43a9b5);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Averages four samples a pixel. `colorAt(x, y)` gives a colour, or null for none. */
export function paint(w, h, colorAt) {
    const rgba = new Uint8ClampedArray(w * h * 4);
    for (let i = 0; i < w * h; i++) {
        let r = 0, g = 0, b = 0, a = 0;
        for (let k = 0; k < 4; k++) {
            const color = colorAt(i % w + 0.25 + (k & 1) / 2, (i / w | 0) + 0.25 + (k >> 1) / 2);
            if (!color) continue;
            const alpha = color.length > 3 ? color[3] : 255;
            r += color[0] * alpha;
            g += color[1] * alpha;
            b += color[2] * alpha;
            a += alpha;
        }
        if (a) rgba.set([r / a, g / a, b / a, a / 4], i * 4);
    }
    return { w, h, rgba };
}

/** Lays pictures of one size out in rows. */
export function sheet(pictures, columns = pictures.length) {
    const { w, h } = pictures[0], rows = Math.ceil(pictures.length / columns);
    const rgba = new Uint8ClampedArray(w * h * 4 * columns * rows);
    pictures.forEach((picture, i) => {
        for (let y = 0; y < h; y++) {
            rgba.set(picture.rgba.subarray(y * w * 4, (y + 1) * w * 4),
                (((i / columns | 0) * h + y) * columns + i % columns) * w * 4);
        }
    });
    return { w: w * columns, h: h * rows, rgba };
}

const word = (value) => Buffer.from([value >>> 24, value >>> 16, value >>> 8, value]);

function chunk(name, ...parts) {
    const body = Buffer.concat([Buffer.from(name), ...parts]);
    // A gzip stream ends with the same checksum, the other way round, and then the length.
    return Buffer.concat([word(body.length - 4), body, gzipSync(body).subarray(-8, -4).reverse()]);
}

export function savePng(path, { w, h, rgba }) {
    const rows = Buffer.alloc((w * 4 + 1) * h);
    for (let y = 0; y < h; y++) {
        rows.set(rgba.subarray(y * w * 4, (y + 1) * w * 4), y * (w * 4 + 1) + 1);
    }
    writeFileSync(path, Buffer.concat([
        Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
        chunk('IHDR', word(w), word(h), Buffer.from([8, 6, 0, 0, 0])),
        chunk('IDAT', deflateSync(rows, { level: 9 })),
        chunk('IEND'),
    ]));
}
