// Which scene a handler belongs to: the one whose code registered it.

/** `slept` is the seconds of game time that it has spent under another. */
/** @typedef {{ended: boolean, asleep: boolean, slept: number}} Owner */
/** @typedef {Function & {owner?: Owner, original?: Function}} Handler */

/** @type {Owner | undefined} */
let running;

/** @template T @param {Owner} owner @param {() => T} body */
export function runAs(owner, body) {
    const outer = running;
    running = owner;
    try {
        return body();
    } finally {
        running = outer;
    }
}

/**
 * The handler itself, or for a scene's code a stand-in that runs only while that scene is on top.
 * @param {Function} original @returns {Handler}
 */
export function adopt(original) {
    const owner = running;
    if (!owner) return original;
    /** @this {unknown} @param {unknown[]} args */
    function handler(...args) {
        if (owner && !owner.ended && !owner.asleep) runAs(owner, () => original.apply(this, args));
    }
    return Object.assign(handler, { owner, original });
}

/** A new list with one more handler, and without those of scenes that have ended. */
export const withHandler = (/** @type {Handler[]} */ list, /** @type {Function} */ handler) =>
    [...list.filter((other) => !other.owner?.ended), adopt(handler)];
