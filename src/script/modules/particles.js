// <particles>.
import * as check from './check.js';
import { checkColor } from './color.js';
import { $, hooks, native as core } from './core.js';
import { defineMethods, defineTag, firstId, firstNode, removeHooks } from './nodes.js';
import { checkLiveTexture } from './textures.js';

/** @typedef {Diorama.Selection} Selection */

const native = import.meta.native;
// As in particles.h.
const MAX_PARTICLES = 1048576;
const MAX_KEYS = 8;
const MAX_NUMBER = 1e6;

const DEFAULTS = {
    rate: 40, max: 10000, life: 1000, speed: [30, 80], direction: -90, spread: 360, gravity: 0,
    drag: 0, spin: 0, vary: 0.3, sizes: 12, colors: ['#fff', '#fff0'], src: null, shape: 'dot',
    seed: undefined,
};
const SHAPES = ['dot', 'square'];
const RADIANS = Math.PI / 180;

let dot = 0;

/** A white disc that fades towards its rim. */
function dotTexture() {
    if ($.gfx.textureSize(dot)) return dot;
    const side = 32;
    const pixels = new Uint8Array(side * side * 4).fill(255);
    for (let i = 0; i < side * side; i++) {
        const [x, y] = [i % side, Math.floor(i / side)].map((at) => (2 * at + 1) / side - 1);
        pixels[4 * i + 3] = Math.round(255 * Math.max(1 - x * x - y * y, 0) ** 2);
    }
    return (dot = $.gfx.createTexture(side, side, pixels));
}

/** @param {string} call @param {Selection} node @param {Record<string, any>} settings */
function configure(call, node, settings) {
    /** @param {string} name @param {unknown} [value] */
    const number = (name, low = -MAX_NUMBER, high = MAX_NUMBER, value = settings[name]) =>
        check.range(call, name, value, low, high);
    /** @param {string} name @param {number} most */
    const list = (name, most) => {
        const values = Array.isArray(settings[name]) ? settings[name] : [settings[name]];
        if (values.length >= 1 && values.length <= most) return values;
        return check.fail(call, name, `from 1 to ${most} values`, settings[name], RangeError);
    };
    /** @param {string} name @param {number} factor */
    const ends = (name, factor, low = -MAX_NUMBER) => {
        const values = list(name, 2).map((each) => number(name, low, MAX_NUMBER, each) * factor);
        return [values[0], values[1] ?? values[0]];
    };
    /** @param {number[]} keys */
    const padded = (keys) => [...keys, ...new Array(MAX_KEYS - keys.length).fill(0)];

    const [direction, spread] = [number('direction'), number('spread', 0, 360)];
    const vary = number('vary', 0, 1);
    const gravity = typeof settings.gravity === 'number'
        ? { x: 0, y: number('gravity') }
        : check.point(call, 'gravity', settings.gravity);
    const sizes = list('sizes', MAX_KEYS).map((size) => number('sizes', 0, MAX_NUMBER, size));
    const colors = list('colors', MAX_KEYS).map((color) => checkColor(call, 'colors', color));
    const isDot = check.oneOf(call, 'shape', settings.shape, SHAPES) === 0 && !settings.src;
    const picture = settings.src ? checkLiveTexture(call, 'src', settings.src).id : 0;
    const seed = settings.seed ?? (core.seed() % 2 ** 21) * 2 ** 31 + firstId(node);
    native.configure(firstId(node), new Float64Array([
        number('rate', 0), check.integer(call, 'max', settings.max, 1, MAX_PARTICLES),
        ...ends('life', 0.001, 1), ...ends('speed', 1),
        (direction - spread / 2) * RADIANS, (direction + spread / 2) * RADIANS, 1 - vary, 1 + vary,
        ...ends('spin', RADIANS), gravity.x, gravity.y, number('drag', 0),
        isDot ? dotTexture() : picture, +isDot, check.integer(call, 'seed', seed, 0, 2 ** 53),
        sizes.length, colors.length, ...padded(sizes), ...padded(colors),
    ]));
    node._particles = settings;
}

/** Emitters that were made for one burst, and its size until it has gone off. */
/** @type {Map<Selection, number>} */
const bursts = new Map();
removeHooks.push((node) => bursts.delete(node));
hooks.stepped.push(() => {
    if (!bursts.size) return;
    for (const [node, count] of bursts) {
        // It waits for the end of the tick, by when the node is in its place.
        if (count) bursts.set(node.burst(count), 0);
        else if (!node._particles.rate && !native.count(node._ids)) node.remove();
    }
});

defineTag('particles', {
    shape: 'group',
    takes: [...Object.keys(DEFAULTS), 'burst'],
    create(node, given) {
        const once = given.burst !== undefined;
        const settings = /** @type {Record<string, any>} */ ({ ...DEFAULTS });
        if (once) settings.rate = 0;
        for (const name of Object.keys(DEFAULTS)) settings[name] = given[name] ?? settings[name];
        configure('<particles>', node, settings);
        if (once) bursts.set(node, Math.floor(check.range('<particles>', 'burst', given.burst, 0)));
    },
});

/** @param {string} call @param {Selection} node */
function settingsOf(call, node) {
    if (node._particles) return node._particles;
    throw new TypeError(`${call}: the node is a <${node.tag}>, not a <particles>`);
}

defineMethods({
    particles(given) {
        const call = '.particles';
        if (given === undefined) {
            const settings = firstNode(this)?._particles;
            return settings && { ...settings };
        }
        const changes = check.options(call, 'the settings', given);
        for (const name of Object.keys(changes)) {
            check.oneOf(call, 'a setting', name, Object.keys(DEFAULTS));
        }
        for (const node of this) configure(call, node, { ...settingsOf(call, node), ...changes });
        return this;
    },
    burst(count) {
        const wanted = check.range('.burst', 'the count', count, 0);
        for (const node of this) settingsOf('.burst', node);
        native.burst(this._ids, Math.min(wanted, MAX_PARTICLES));
        return this;
    },
    particleCount() {
        return native.count(this._ids);
    },
});
