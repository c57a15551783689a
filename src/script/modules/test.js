// 'diorama:test', which a game's tests import. Its C half is ../trial.c. A test runs between a
// frame and the next tick, so it sees what was drawn, and the next tick sees its input.
import * as check from './check.js';
import { callGame } from './core.js';

const native = import.meta.native;

const DEFAULT_TICKS = 3600;
const MAX_SHOWN = 300;
/** Values of dio_event_kind. */
const EVENT = { down: 1, up: 2, text: 4, move: 5, wheel: 6, connect: 7, axis: 9 };
/** In the order of dio_axis. */
const AXES = ['leftX', 'leftY', 'rightX', 'rightY', 'leftTrigger', 'rightTrigger'];

let elapsed = 0;
/** `site` is made where the test began to wait. @type {{site: Error, poll: () => boolean}[]} */
let waiting = [];

/** @param {string} call @param {() => unknown} isOver @returns {Promise<void>} */
function wait(call, isOver) {
    const site = new Error(call);
    return new Promise((resolve) => {
        const poll = () => !!isOver() && (resolve(), true);
        if (!poll()) waiting.push({ site, poll });
    });
}

/** @param {unknown} name @param {unknown} body @param {unknown} [options] */
export function test(name, body, options) {
    const run = check.callback('test', 'the body', body);
    const { ticks = DEFAULT_TICKS } = check.options('test', 'options', options);
    const limit = check.integer('test', 'ticks', ticks, 0);
    const site = new Error('test');
    let started = false;
    const start = async () => {
        await callGame(run);
        if (!waiting.length) return native.finish();
        waiting[0].site.message += ': the test ended first; is an await missing?';
        throw waiting[0].site;
    };
    native.enrol(check.string('test', 'the name', name), () => {
        if (!started) return (started = true), start();
        if (++elapsed > limit) {
            const error = waiting[0]?.site ?? site;
            error.message += `: still waiting after the ${limit} ticks that this test may take`;
            throw error;
        }
        waiting = waiting.filter(({ poll }) => !poll());
    });
}

/** @param {unknown} [count] */
export function ticks(count = 1) {
    const due = elapsed + check.integer('ticks', 'the count', count, 0);
    return wait('ticks', () => elapsed >= due);
}

/** @param {unknown} condition */
export function until(condition) {
    const holds = check.callback('until', 'the condition', condition);
    return wait('until', () => callGame(holds));
}

const connected = new Set();

/** @param {string} call @param {unknown} player */
function pad(call, player) {
    const number = check.integer(call, 'player', player, 0, 7);
    if (!connected.has(number)) native.inject(EVENT.connect, '', number, 0, 0, 0, 0);
    connected.add(number);
    return number;
}

/** @param {string} call @param {number} kind @param {unknown} key @param {unknown} [player] */
function sendKey(call, kind, key, player = 0) {
    // An event names one side's modifier.
    const name = check.string(call, 'the key', key).replace(/^(shift|ctrl|alt|super)$/i, 'left$1');
    if (!native.inject(kind, name, /^gamepad/i.test(name) ? pad(call, player) : 0, 0, 0, 0, 0)) {
        check.fail(call, 'the key', "a key's name", key, RangeError);
    }
}

/** @param {unknown} key @param {unknown} [player] */
export const hold = (key, player) => sendKey('hold', EVENT.down, key, player);
/** @param {unknown} key @param {unknown} [player] */
export const release = (key, player) => sendKey('release', EVENT.up, key, player);

/** @param {unknown} key @param {unknown} [count] @param {unknown} [player] */
export function press(key, count = 1, player) {
    const due = elapsed + check.integer('press', 'the ticks', count, 1);
    sendKey('press', EVENT.down, key, player);
    return wait('press', () => {
        if (elapsed === due) release(key, player);
        return elapsed > due;
    });
}

/** @param {string} call @param {number} kind @param {unknown} x @param {unknown} y */
function sendPoint(call, kind, x, y) {
    native.inject(kind, '', 0, 0, 0, check.range(call, 'x', x, -1e6, 1e6),
        check.range(call, 'y', y, -1e6, 1e6));
}

/** @param {unknown} x @param {unknown} y */
export const mouse = (x, y) => sendPoint('mouse', EVENT.move, x, y);
/** @param {unknown} x @param {unknown} y */
export const wheel = (x, y) => sendPoint('wheel', EVENT.wheel, x, y);

/** @param {unknown} x @param {unknown} y @param {unknown} [button] */
export function click(x, y, button = 'left') {
    sendPoint('click', EVENT.move, x, y);
    return press(`mouse.${button}`);
}

/** @param {unknown} text */
export function write(text) {
    for (const character of check.string('write', 'the text', text)) {
        if (!native.inject(EVENT.text, '', 0, 0, character.codePointAt(0), 0, 0)) {
            check.fail('write', 'the text', 'printable', text, RangeError);
        }
    }
}

/** @param {unknown} name @param {unknown} value @param {unknown} [player] */
export function axis(name, value, player = 0) {
    const index = check.oneOf('axis', 'the axis', name, AXES);
    const checked = check.range('axis', 'the value', value, AXES[index].endsWith('r') ? 0 : -1, 1);
    native.inject(EVENT.axis, '', pad('axis', player), index, 0, checked, 0);
}

/** @param {unknown} name @param {unknown} [options] */
export function picture(name, options) {
    const { tolerance = 2, pixels = 0 } = check.options('picture', 'options', options);
    native.picture(check.string('picture', 'the name', name),
        check.integer('picture', 'tolerance', tolerance, 0, 255),
        check.integer('picture', 'pixels', pixels, 0));
}

/** What an object is compared by. @param {any} value @returns {any} */
function contents(value) {
    if (Symbol.iterator in value && value._ids === undefined) return [...value];
    if (value._ids !== undefined) return typeof value._ids === 'number' ? [value._ids] : value._ids;
    return value instanceof Date || value instanceof RegExp || value instanceof Error
        ? [value.valueOf().toString()] : value;
}

/** @param {unknown} a @param {unknown} b @param {number} tolerance @returns {boolean} */
function same(a, b, tolerance) {
    if (a === b || Object.is(a, b)) return true;
    if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b) <= tolerance;
    if (!a || !b || typeof a !== 'object' || typeof b !== 'object') return false;
    if (Symbol.iterator in a !== Symbol.iterator in b) return false;
    const [left, right] = [contents(a), contents(b)];
    const keys = Object.keys(left);
    return keys.length === Object.keys(right).length &&
        keys.every((key) => Object.hasOwn(right, key) && same(left[key], right[key], tolerance));
}

/** @param {unknown} value */
function show(value) {
    if (typeof value !== 'object' && typeof value !== 'string') return check.describe(value);
    const text = JSON.stringify(value, (_, it) =>
        (it instanceof Map || it instanceof Set || ArrayBuffer.isView(it) ? contents(it) : it));
    return text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
}

/** @param {unknown} condition @param {unknown} [message] */
export function assert(condition, message = `got ${check.describe(condition)}`) {
    if (!condition) throw new Error(`assert: ${message}`);
}

/** @param {unknown} actual @param {unknown} expected */
export function equal(actual, expected) {
    if (same(actual, expected, 0)) return;
    throw new Error(`equal: got ${show(actual)}, expected ${show(expected)}`);
}

/** @param {unknown} actual @param {unknown} expected @param {unknown} [tolerance] */
export function near(actual, expected, tolerance = 0.001) {
    if (same(actual, expected, check.range('near', 'the tolerance', tolerance, 0))) return;
    throw new Error(`near: got ${show(actual)}, expected ${show(expected)} ± ${tolerance}`);
}
