// Colours. Natives take them packed: r + g * 2^8 + b * 2^16 + a * 2^24.
import * as check from './check.js';
import { $, extend, namespace } from './core.js';

export const WHITE = 0xffffffff;

/** As in CSS. */
const NAMES = new Map(Object.entries({
    transparent: '#0000', black: '#000', white: '#fff', gray: '#808080', grey: '#808080',
    silver: '#c0c0c0', lightgray: '#d3d3d3', darkgray: '#a9a9a9', red: '#f00', maroon: '#800000',
    darkred: '#8b0000', crimson: '#dc143c', tomato: '#ff6347', coral: '#ff7f50', salmon: '#fa8072',
    orange: '#ffa500', gold: '#ffd700', yellow: '#ff0', khaki: '#f0e68c', beige: '#f5f5dc',
    tan: '#d2b48c', brown: '#a52a2a', olive: '#808000', lime: '#0f0', green: '#008000',
    darkgreen: '#006400', lightgreen: '#90ee90', teal: '#008080', turquoise: '#40e0d0',
    cyan: '#0ff', aqua: '#0ff', skyblue: '#87ceeb', lightblue: '#add8e6', steelblue: '#4682b4',
    blue: '#00f', darkblue: '#00008b', navy: '#000080', indigo: '#4b0082', purple: '#800080',
    violet: '#ee82ee', magenta: '#f0f', fuchsia: '#f0f', pink: '#ffc0cb',
}));

/** NaN gives 0. @param {number} value */
const byte = (value) => (value > 0 ? Math.min(Math.round(value), 255) : 0);

/** @param {number} r @param {number} g @param {number} b */
const pack = (r, g, b, a = 255) =>
    (byte(r) | (byte(g) << 8) | (byte(b) << 16) | (byte(a) << 24)) >>> 0;

/** @param {string} text @returns {number | undefined} */
function parse(text) {
    const hex = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/.exec(NAMES.get(text) ?? text)?.[1];
    if (hex) {
        const long = hex.length > 4 ? hex : hex.replace(/./g, '$&$&');
        const [r, g, b, a] = (long.match(/../g) ?? []).map((pair) => parseInt(pair, 16));
        return pack(r, g, b, a);
    }
    const parts = /^rgba?\((.*)\)$/.exec(text)?.[1].split(',').map((part) => +(part || NaN));
    if (!parts || parts.length < 3 || parts.length > 4 || parts.some(isNaN)) return undefined;
    return pack(parts[0], parts[1], parts[2], (parts[3] ?? 1) * 255);
}

const MAX_REMEMBERED = 1024;
/** @type {Map<string, number>} */
const remembered = new Map();

/** A colour in any notation, packed. @type {check.Check<number>} */
export function checkColor(call, name, value) {
    if (typeof value === 'string') {
        let packed = remembered.get(value);
        if (packed !== undefined) return packed;
        packed = parse(value.trim().toLowerCase());
        if (packed !== undefined) {
            if (remembered.size === MAX_REMEMBERED) remembered.clear();
            remembered.set(value, packed);
            return packed;
        }
    } else if (typeof value === 'number' && Number.isInteger(value)) {
        return value >>> 0;
    } else if (Array.isArray(value) && (value.length === 3 || value.length === 4)) {
        if (value.every((part) => typeof part === 'number')) {
            return pack(value[0], value[1], value[2], value[3]);
        }
    }
    return check.fail(call, name, "a colour such as '#f80', 'red' or [255, 128, 0]", value);
}

extend($, { color: (color) => checkColor('$.color', 'the colour', color) });
extend(namespace('gfx'), {
    rgba: (r, g, b, a = 255) => pack(
        check.anyNumber('$.gfx.rgba', 'r', r),
        check.anyNumber('$.gfx.rgba', 'g', g),
        check.anyNumber('$.gfx.rgba', 'b', b),
        check.anyNumber('$.gfx.rgba', 'a', a),
    ),
});
