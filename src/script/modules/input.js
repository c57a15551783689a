// $.input: the keyboard, the mouse and gamepads.
import * as check from './check.js';
import { $, callGame, extend, hooks, namespace } from './core.js';
import { listen, unlisten } from './events.js';

const native = import.meta.native;

const [DOWN, PRESSED, RELEASED] = [1, 2, 4];
const MAX_PADS = 8;
/** In the order of their numbers, from 1. */
const BUTTONS = ['left', 'middle', 'right', 'back', 'forward'];
/** By dio_event_kind. Axes are read, not heard. */
const TYPES = [undefined, 'keydown', 'keyup', 'keyrepeat', 'text', 'mousemove', 'wheel', 'connect',
    'disconnect', undefined, 'resize', 'blur', 'focus'];
const ALL_TYPES = [...TYPES.filter((type) => type !== undefined), 'mousedown', 'mouseup'];

/** The keys of each name that has been used. @type {Map<string, number[]>} */
const keysByName = new Map();

/** @param {string} call @param {unknown} name @returns {number[]} */
function keysOf(call, name) {
    if (Array.isArray(name)) return name.flatMap((each) => keysOf(call, each));
    const text = check.string(call, 'the key', name);
    let keys = keysByName.get(text);
    if (!keys) {
        keys = [native.keyFromName(text)];
        if (!keys[0]) check.fail(call, 'the key', "a key's name or an action", name, RangeError);
        keysByName.set(text, keys);
    }
    return keys;
}

/** @param {string} call @param {unknown} name @param {number} wanted @param {unknown} [player] */
function is(call, name, wanted, player) {
    const pad = player === undefined ? -1 : check.integer(call, 'player', player, 0, MAX_PADS - 1);
    const keys = keysOf(call, name);
    for (let i = 0; i < keys.length; i++) if (native.keyState(keys[i], pad) & wanted) return true;
    return false;
}

/** @param {string} call @param {number} wanted */
const mouseTest = (call, wanted) => (/** @type {unknown} */ button = 'left') => {
    const index = typeof button === 'number'
        ? Math.max(check.integer(call, 'the button', button, 0, BUTTONS.length) - 1, 0)
        : check.oneOf(call, 'the button', button, BUTTONS);
    return is(call, `mouse.${BUTTONS[index]}`, wanted);
};

/** @param {string} call @param {unknown} less @param {unknown} more @param {unknown} [player] */
const axis = (call, less, more, player) =>
    +is(call, more, DOWN, player) - +is(call, less, DOWN, player);

/** Left, right, up and down. @type {Record<string, (string | string[])[]>} */
const SCHEMES = {
    wasd: ['a', 'd', 'w', 's'],
    arrows: ['left', 'right', 'up', 'down'],
    both: [['a', 'left'], ['d', 'right'], ['w', 'up'], ['s', 'down']],
};
const SCHEME_NAMES = [...Object.keys(SCHEMES), 'gamepad'];

/** @param {string} scheme @param {unknown} [player] */
function vec(scheme = 'both', player) {
    const call = '$.input.vec';
    check.oneOf(call, 'the scheme', scheme, SCHEME_NAMES);
    const keys = SCHEMES[scheme];
    let x = keys ? axis(call, keys[0], keys[1]) : 0;
    let y = keys ? axis(call, keys[2], keys[3]) : 0;
    if (scheme === 'both' || scheme === 'gamepad') {
        x += axis(call, 'gamepad.left', 'gamepad.right', player);
        y += axis(call, 'gamepad.up', 'gamepad.down', player);
        for (let pad = 0; pad < MAX_PADS; pad++) {
            const axes = (player ?? pad) === pad && native.padAxes(pad);
            if (axes) [x, y] = [x + axes.leftX, y + axes.leftY];
        }
    }
    const length = Math.max(Math.hypot(x, y), 1);
    return { x: x / length, y: y / length };
}

/** @type {import('./events.js').Listeners} */
const listeners = new Map();

hooks.tick.push(() => {
    if (!listeners.size) return;
    for (let i = 0, raw; (raw = native.eventAt(i)); i++) {
        const key = native.keyName(raw.key);
        const button = key?.startsWith('mouse.') ? key.slice('mouse.'.length) : undefined;
        const type = button ? TYPES[raw.kind]?.replace('key', 'mouse') : TYPES[raw.kind];
        const text = raw.character ? String.fromCodePoint(raw.character) : undefined;
        const event = { type, key, button, text, player: raw.player, x: raw.x, y: raw.y };
        for (const handler of listeners.get(type ?? '') ?? []) callGame(handler, event);
    }
});

const input = namespace('input');
extend(input, {
    down: (key, player) => is('$.input.down', key, DOWN, player),
    pressed: (key, player) => is('$.input.pressed', key, PRESSED, player),
    released: (key, player) => is('$.input.released', key, RELEASED, player),
    axis: (negative, positive, player) => axis('$.input.axis', negative, positive, player),
    vec,
    mouse: native.mouse,
    mouseWorld: () => $.camera.screenToWorld(native.mouse()),
    mouseDown: mouseTest('$.input.mouseDown', DOWN),
    mousePressed: mouseTest('$.input.mousePressed', PRESSED),
    mouseReleased: mouseTest('$.input.mouseReleased', RELEASED),
    wheel: native.wheel,
    text: native.text,
    gamepad: (player = 0) =>
        native.padAxes(check.integer('$.input.gamepad', 'player', player, 0, MAX_PADS - 1)),
    bind(action, keys) {
        const call = '$.input.bind';
        // Keys come before actions here, so that 'left' can be bound, and again, to 'left' and 'a'.
        const bound = [keys].flat().flatMap(
            (key) => native.keyFromName(check.string(call, 'a key', key)) || keysOf(call, key));
        keysByName.set(check.string(call, 'the action', action), bound);
        return input;
    },
    on(type, handler) {
        check.oneOf('$.input.on', 'the type', type, ALL_TYPES);
        listen('$.input.on', listeners, type, handler);
        return input;
    },
    off: (type, handler) => (unlisten(listeners, type, handler), input),
});
