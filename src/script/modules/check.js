// Checks of a game's arguments. Each takes the call and the argument's name for its error, and
// returns the value. The wrong type is a TypeError, and a value out of range a RangeError.

/** A short description of a value, for a message. @param {unknown} value */
export function describe(value) {
    if (typeof value === 'string') return JSON.stringify(value.slice(0, 80));
    if (typeof value === 'function') return 'a function';
    if (Array.isArray(value)) return 'an array';
    return typeof value === 'object' && value ? 'an object' : String(value);
}

/**
 * @param {string} call @param {string} name @param {string} wanted @param {unknown} value
 * @param {ErrorConstructor} [Kind]
 * @returns {never}
 */
export function fail(call, name, wanted, value, Kind = TypeError) {
    throw new Kind(`${call}: ${name} must be ${wanted}, not ${describe(value)}`);
}

/** @template T @typedef {(call: string, name: string, value: unknown) => T} Check */

/** Lets NaN and the infinities through. @type {Check<number>} */
export const anyNumber = (call, name, value) =>
    typeof value === 'number' ? value : fail(call, name, 'a number', value);

/** A finite number. @type {Check<number>} */
export const number = (call, name, value) =>
    typeof value === 'number' && value - value === 0
        ? value
        : fail(call, name, 'a finite number', anyNumber(call, name, value), RangeError);

/** @param {string} call @param {string} name @param {unknown} value @param {number} low */
export function range(call, name, value, low, high = Infinity) {
    const checked = number(call, name, value);
    if (checked >= low && checked <= high) return checked;
    const wanted = high === Infinity ? `at least ${low}` : `from ${low} to ${high}`;
    return fail(call, name, wanted, value, RangeError);
}

/** @param {string} call @param {string} name @param {unknown} value @param {number} low */
export function integer(call, name, value, low, high = Infinity) {
    const checked = range(call, name, value, low, high);
    return checked % 1 === 0 ? checked : fail(call, name, 'a whole number', value, RangeError);
}

/** @type {Check<string>} */
export const string = (call, name, value) =>
    typeof value === 'string' ? value : fail(call, name, 'a string', value);

/** @type {Check<Function>} */
export const callback = (call, name, value) =>
    typeof value === 'function' ? value : fail(call, name, 'a function', value);

/** @type {Check<any[]>} */
export const array = (call, name, value) =>
    Array.isArray(value) ? value : fail(call, name, 'an array', value);

const NO_OPTIONS = Object.freeze({});

/** An object; undefined and null give an empty one. @type {Check<Record<string, any>>} */
export const options = (call, name, value) =>
    typeof value === 'object' || value === undefined
        ? (value ?? NO_OPTIONS)
        : fail(call, name, 'an object', value);

/**
 * The index of a word in a list.
 * @param {string} call @param {string} name @param {any} value @param {readonly string[]} words
 */
export function oneOf(call, name, value, words) {
    const index = words.indexOf(value);
    if (index >= 0) return index;
    const wanted = `one of ${words.map((word) => `'${word}'`).join(', ')}`;
    return fail(call, name, wanted, value, typeof value === 'string' ? RangeError : TypeError);
}

/** Any object with a finite x and y, or an [x, y]. @type {Check<Diorama.Point>} */
export function point(call, name, value) {
    if (typeof value !== 'object' || !value) return fail(call, name, 'a point, {x, y}', value);
    const { x, y } = Array.isArray(value) ? { x: value[0], y: value[1] } : Object(value);
    return { x: number(call, `${name}.x`, x), y: number(call, `${name}.y`, y) };
}

/** Milliseconds, as seconds. A time that is already past is 0. @type {Check<number>} */
export const seconds = (call, name, value) => Math.max(number(call, name, value), 0) / 1000;

/**
 * Lets a point stand for the x and y with which a function's arguments start.
 * @param {string} call @param {(this: any, ...args: any[]) => unknown} use
 * @returns {(this: any, ...args: any[]) => unknown}
 */
export const orPoint = (call, use) => function (first, b, c, d) {
    if (typeof first !== 'object') return use.call(this, first, b, c, d);
    const { x, y } = point(call, 'the point', first);
    return use.call(this, x, y, b, c);
};

/** For a getter that was given a value. @param {string} call @param {string} setter */
export function onlyReads(call, setter) {
    throw new TypeError(`${call}: it only reads; set it with ${setter}`);
}
