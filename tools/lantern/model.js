// Draws solids as inked, flat-shaded pictures, from the map's angle. A unit is a cell's side, x and
// y run along the map's columns and rows, and z is up. A part is {at(u, v), color}, where `color`
// may be a function of (u, v, point).
import { hex, mix, paint, TURN } from './picture.js';

const UNIT = 64 * Math.SQRT2;
const INK = hex(0x231a33), SHADE = hex(0x2b2a5e), SUN = hex(0xfff6d8);
const SHADOW = [...INK, 64];
const COLUMNS = 64, ROWS = 24;
const LIGHT = [0.05, 0.66, 0.75];
const RING = Array.from({ length: 16 }, (_, i) => [Math.cos, Math.sin].map(
    (wave) => Math.round(wave(i * TURN / 12) * (i < 12 ? 3 : 1.4))));

const less = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const nearness = (p) => (p[0] + p[1]) * 0.612 + p[2] * 0.5;

/** Spins [radius, z] pairs about an upright line. `swell(angle, v)` scales the radius. */
export const lathe = ([x, y, z], outline, color, swell = () => 1) => ({
    color,
    at(u, v) {
        const along = v * (outline.length - 1), i = Math.min(along | 0, outline.length - 2);
        const rim = mix(outline[i], outline[i + 1], along - i), out = rim[0] * swell(u * TURN, v);
        return [x + out * Math.cos(u * TURN), y + out * Math.sin(u * TURN), z + rim[1]];
    },
});

/** A ball if `square` is 2, and more like a box the higher that is. */
export const lump = (centre, half, color, square = 2, swell = () => 1) => ({
    color,
    at(u, v) {
        const ring = Math.sin(v * Math.PI);
        const way = [ring * Math.cos(u * TURN), ring * Math.sin(u * TURN), -Math.cos(v * Math.PI)];
        const size = square === 2 ? 1
            : way.reduce((sum, part) => sum + Math.abs(part) ** square, 0) ** (1 / square);
        const out = swell(...way) / size;
        return way.map((part, i) => centre[i] + part * half[i] * out);
    },
});

/** Four corners, in order round it. */
export const face = (a, b, c, d, color) =>
    ({ color, at: (u, v) => mix(mix(a, b, u), mix(d, c, u), v) });

/** The same parts with every point moved. */
export const bent = (parts, move) =>
    parts.map(({ at, color }) => ({ color, at: (u, v) => move(at(u, v), u, v) }));

function shaded(part, u, v) {
    const point = part.at(u, v);
    const color = typeof part.color === 'function' ? part.color(u, v, point) : part.color;
    const a = less(part.at(u + 1e-4, v), point), b = less(part.at(u, v + 1e-4), point);
    const n = [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
    const lit = dot(n, LIGHT) / Math.sqrt(dot(n, n)) * Math.sign(nearness(n));
    if (lit > 0.86) return mix(hex(color), SUN, 0.16);
    return mix(hex(color), SHADE, lit > 0.5 ? 0 : lit > 0.12 ? 0.2 : 0.38);
}

/** Keeps, for each sample, the nearest part and where on it. Corners are [x, y, near, u, v]. */
function fillTriangle({ wide, near, owner, us, vs }, index, a, b, c) {
    const area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    const left = Math.max(Math.ceil(Math.min(a[0], b[0], c[0])), 0);
    const right = Math.min(Math.max(a[0], b[0], c[0]), wide - 1);
    for (let y = Math.ceil(Math.min(a[1], b[1], c[1])); y <= Math.max(a[1], b[1], c[1]); y++) {
        for (let x = left; x <= right; x++) {
            const s = ((x - a[0]) * (c[1] - a[1]) - (y - a[1]) * (c[0] - a[0])) / area;
            const t = ((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])) / area;
            const r = 1 - s - t, depth = r * a[2] + s * b[2] + t * c[2], at = y * wide + x;
            if (!(Math.min(r, s, t) > -1e-6 && depth > near[at])) continue;
            near[at] = depth;
            owner[at] = index + 1;
            us[at] = r * a[3] + s * b[3] + t * c[3];
            vs[at] = r * a[4] + s * b[4] + t * c[4];
        }
    }
}

/** The origin is in the middle, `foot` pixels above the bottom, on a shadow of that radius. */
export function render(parts, { w, h, foot, shadow = 0 }) {
    const wide = w * 2, [near, owner, us, vs] = [-99, 0, 0, 0].map(
        (value) => new Float32Array(w * h * 4).fill(value));
    const samples = { wide, near, owner, us, vs };
    parts.forEach((part, index) => {
        const corners = [];
        for (let i = 0; i < (COLUMNS + 1) * (ROWS + 1); i++) {
            const u = i % (COLUMNS + 1) / COLUMNS, v = (i / (COLUMNS + 1) | 0) / ROWS;
            const p = part.at(u, v);
            p[2] = Math.max(p[2], 0);
            corners.push([w + (p[0] - p[1]) * 128,
                (h - foot + (p[0] + p[1]) * 32 - p[2] * UNIT * 0.866) * 2, nearness(p), u, v]);
            if (!u || !v) continue;
            const above = i - COLUMNS - 1;
            fillTriangle(samples, index, corners[i], corners[i - 1], corners[above]);
            fillTriangle(samples, index, corners[above - 1], corners[i - 1], corners[above]);
        }
    });
    const offsets = RING.map(([dx, dy]) => dy * wide + dx);
    return paint(w, h, (x, y) => {
        const at = (y * 2 | 0) * wide + (x * 2 | 0);
        let isInk = false;
        for (let i = 0; i < offsets.length && !isInk; i++) {
            const other = Math.min(Math.max(at + offsets[i], 0), near.length - 1);
            isInk = owner[other] !== owner[at] && near[other] > near[at] + 0.01;
        }
        if (!owner[at]) {
            const inShadow = (x - w / 2) ** 2 + 4 * (y - h + foot) ** 2 < (shadow * UNIT) ** 2;
            return isInk ? INK : inShadow ? SHADOW : null;
        }
        const color = shaded(parts[owner[at] - 1], us[at], vs[at]);
        return isInk ? mix(color, INK, 0.62) : color;
    });
}
