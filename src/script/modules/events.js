// Events: on nodes, from where they rise through the parents, and on `$`, where they end.
import * as check from './check.js';
import { $, callGame, clock, extend, hooks } from './core.js';
import { defineMethods, wrap } from './nodes.js';
import { withHandler } from './owners.js';

/** A list is replaced and never changed, so that it may run meanwhile. */
/** @typedef {Map<string, Function[]>} Listeners */

/** @type {Listeners} */
const globalListeners = new Map();

/**
 * @param {string} call @param {Listeners} listeners
 * @param {unknown} name @param {unknown} handler
 */
export function listen(call, listeners, name, handler) {
    const key = check.string(call, "the event's name", name);
    const checked = check.callback(call, 'the handler', handler);
    listeners.set(key, withHandler(listeners.get(key) ?? [], checked));
}

/** @param {Listeners | undefined} listeners @param {string} [name] @param {Function} [handler] */
export function unlisten(listeners, name, handler) {
    if (name === undefined) return listeners?.clear();
    const kept = handler &&
        listeners?.get(name)?.filter((other) => (Object(other).original ?? other) !== handler);
    listeners?.set(name, kept ?? []);
}

/**
 * @param {Diorama.Selection | null} node where it starts; null for `$` alone
 * @param {string} name @param {unknown} [data]
 * @param {object} [more] further members of the event, such as another `source`
 */
export function emit(node, name, data, more) {
    let stopped = false;
    const event = {
        self: node, target: node, source: node, name, data, dt: clock.delta, frame: clock.ticks,
        stop: () => void (stopped = true),
        ...more,
    };
    /** @param {Listeners | undefined} listeners */
    const deliver = (listeners) => {
        for (const handler of listeners?.get(name) ?? []) {
            if (!stopped) callGame(handler, event, undefined, event.self);
        }
    };
    for (let at = node; at?.length && !stopped; at = at.parent()) {
        event.self = at;
        deliver(at._listeners);
    }
    event.self = node;
    deliver(globalListeners);
}

defineMethods({
    on(name, handler) {
        check.callback('.on', 'the handler', handler);
        for (const node of this) listen('.on', (node._listeners ??= new Map()), name, handler);
        return this;
    },
    off(name, handler) {
        for (const node of this) unlisten(node._listeners, name, handler);
        return this;
    },
    emit(name, data) {
        check.string('.emit', "the event's name", name);
        for (const node of this) emit(node, name, data);
        return this;
    },
});

extend($, {
    on: (name, handler) => (listen('$.on', globalListeners, name, handler), $),
    off: (name, handler) => (unlisten(globalListeners, name, handler), $),
    emit: (name, data) => (emit(null, check.string('$.emit', "the event's name", name), data), $),
});

hooks.stepped.push((_, ended) => {
    if (ended !== undefined) wrap(ended).emit('animEnd');
});
