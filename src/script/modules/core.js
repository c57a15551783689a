// The `$` and `engine` globals, the lifecycle, and what other modules hook into.
import * as check from './check.js';
import { withHandler } from './owners.js';

export const native = import.meta.native;

/** What calling `$` does, which nodes.js fills in. @type {{query: Function}} */
export const dollar = { query: () => undefined };

export const $ = /** @type {Diorama.Api} */ (
    (/** @type {unknown} */ target, /** @type {unknown} */ attributes) =>
        dollar.query(target, attributes)
);
export const engine = /** @type {Diorama.Engine} */ ({});

/**
 * Adds members to an object of the API. Their arguments are the game's, so they are unchecked.
 * @param {object} target @param {Record<string, (...args: any[]) => unknown>} members
 */
export function extend(target, members) {
    for (const name of Object.keys(members)) {
        if (Object.hasOwn(target, name)) throw new Error(`${name} is defined twice`);
    }
    Object.assign(target, members);
}

/** The object `$[name]`, made when first asked for. @param {string} name @returns {any} */
export const namespace = (name) => (/** @type {any} */ ($)[name] ??= {});

/** `delta` and `now` are seconds of game time, which `scale` and `paused` act on. */
export const clock = { delta: 0, now: 0, unscaled: 0, ticks: 0, scale: 1, paused: false };

/** The library's own handlers: push to these. module.h gives their order. */
export const hooks = {
    /** @type {Function[]} after the main script, before $.ready */
    start: [],
    /** @type {((dt: number) => void)[]} before $.update */
    tick: [],
    /** @type {((dt: number, endedAnimations?: Diorama.Ids) => void)[]} after the world's step */
    stepped: [],
    /** @type {Function[]} before $.render */
    beforeFrame: [],
    /** @type {Function[]} after $.render */
    frame: [],
    /** @type {Function[]} after $.exit */
    exit: [],
};

/**
 * Calls one of the game's functions. A thrown value that is no Error has no stack, so it is given
 * the place of that function.
 * @param {Function} handler @param {unknown} [first] @param {unknown} [second]
 * @param {unknown} [self]
 */
export function callGame(handler, first, second, self) {
    try {
        return handler.call(self, first, second);
    } catch (thrown) {
        if (thrown instanceof Error) throw thrown;
        const { fileName, lineNumber } = Object(handler).original ?? handler;
        const error = new Error(`uncaught ${show(thrown)}, in the function that starts here`);
        error.stack = `    at ${fileName}:${lineNumber}\n`;
        throw error;
    }
}

/** @param {any} value */
const isNodes = (value) => value?._ids !== undefined && Symbol.toPrimitive in value;

/** @param {unknown} value @returns {string} */
function show(value) {
    if (typeof value !== 'object' || !value || value instanceof Error) return String(value);
    if (isNodes(value)) return String(value);
    try {
        return JSON.stringify(value, (_, member) => (isNodes(member) ? String(member) : member));
    } catch {
        return Object.prototype.toString.call(value);
    }
}

/** @param {boolean} toErrors */
const printer = (toErrors) => (/** @type {unknown[]} */ ...values) =>
    native.print(values.map(show).join(' ').replaceAll('\0', '\\0'), toErrors);

/**
 * The game's handlers. A list is replaced and never changed, so that one may run while it is.
 * @type {Record<'ready' | 'update' | 'render' | 'exit', Function[]>}
 */
const handlers = { ready: [], update: [], render: [], exit: [] };
let started = false;

/** @param {keyof handlers} name */
const adder = (name) => (/** @type {unknown} */ handler) => {
    const checked = check.callback(`$.${name}`, 'the handler', handler);
    if (name === 'ready' && started) callGame(checked, $);
    else handlers[name] = withHandler(handlers[name], checked);
    return $;
};

extend($, {
    ready: adder('ready'),
    update: adder('update'),
    render: adder('render'),
    exit: adder('exit'),
    quit: (status = 0) => native.quit(check.integer('$.quit', 'status', status, 0, 255)),
    log: printer(false),
});

/** @param {Function[]} list @param {unknown} [first] @param {unknown} [second] */
function runHooks(list, first, second) {
    for (let i = 0; i < list.length; i++) list[i](first, second);
}

/** @param {Function[]} list @param {unknown} first @param {unknown} [second] */
function runHandlers(list, first, second) {
    for (let i = 0; i < list.length; i++) callGame(list[i], first, second);
}

native.connect({
    start() {
        runHooks(hooks.start);
        started = true;
        runHandlers(handlers.ready, $);
    },
    /** @param {number} seconds */
    tick(seconds) {
        clock.ticks++;
        clock.unscaled += seconds;
        clock.delta = clock.paused ? 0 : seconds * clock.scale;
        clock.now += clock.delta;
        runHooks(hooks.tick, clock.delta);
    },
    update() {
        runHandlers(handlers.update, clock.delta, $);
        return clock.delta;
    },
    /** @param {Diorama.Ids} [ended] */
    stepped: (ended) => runHooks(hooks.stepped, clock.delta, ended),
    frame() {
        runHooks(hooks.beforeFrame);
        runHandlers(handlers.render, $);
        runHooks(hooks.frame);
    },
    exit() {
        runHandlers(handlers.exit, $);
        runHooks(hooks.exit);
    },
});

const out = printer(false);
const errors = printer(true);
const console = { log: out, info: out, debug: out, warn: errors, error: errors };
Object.assign(globalThis, { $, engine, console });
