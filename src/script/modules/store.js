// $.store: values that outlast a run. docs/saves.md gives the file's format.
import * as check from './check.js';
import { extend, namespace, native as core } from './core.js';

const native = import.meta.native;
const FORMAT = 'diorama-save';
const VERSION = 1;
const MAX_NESTING = 64;

/** @type {Map<string, unknown>} */
let values = new Map();
let path = 'save.json';
/** @type {string | null} */
let lastError = null;

/**
 * What JSON would lose or change in a value, if anything. A cycle counts as nested too deep.
 * @param {any} value @returns {string | undefined}
 */
function flawOf(value, depth = 0) {
    const type = typeof value;
    if (type === 'number') return Number.isFinite(value) ? undefined : `${value}`;
    if (type === 'function' || type === 'symbol' || type === 'bigint') return `a ${type}`;
    if (type !== 'object' || !value) return undefined;
    if (value._ids !== undefined && value.exists instanceof Function) return 'a node';
    if (value instanceof Map || value instanceof Set || ArrayBuffer.isView(value)) {
        return `a ${value.constructor.name}`;
    }
    if (depth === MAX_NESTING) return `itself, or nesting deeper than ${MAX_NESTING}`;
    if (value.toJSON instanceof Function) return flawOf(value.toJSON(), depth + 1);
    for (const member of Object.values(value)) {
        const flaw = flawOf(member, depth + 1);
        if (flaw) return flaw;
    }
    return undefined;
}

/** @param {string} call @param {string} key @param {unknown} value */
function checkValue(call, key, value) {
    const flaw = flawOf(value);
    if (flaw) throw new TypeError(`${call}: "${key}" has ${flaw}, which a save cannot hold`);
}

/** The file's values, or undefined if there is no file. @returns {object | undefined} */
function readFile() {
    const text = native.read(path);
    if (text === undefined) return undefined;
    let file;
    try {
        file = JSON.parse(text.replace(/^\uFEFF/, ''));
    } catch (error) {
        const { lineNumber, message } = /** @type {any} */ (error);
        throw new Error(`${path}:${lineNumber ?? 1}: the save is damaged: ${message}`);
    }
    if (file?.format !== FORMAT) throw new Error(`${path}: is not a Diorama save`);
    if (file.version !== VERSION) {
        throw new Error(`${path}: is a save of version ${check.describe(file.version)}, and this ` +
            `release reads version ${VERSION}`);
    }
    if (!(file.data instanceof Object) || Array.isArray(file.data)) {
        throw new Error(`${path}: the save is damaged: it has no object "data"`);
    }
    for (const [key, value] of Object.entries(file.data)) checkValue(path, key, value);
    return file.data;
}

/**
 * Does something with the disk, and notes the outcome in a recording. A replay leaves the disk
 * alone and takes the note instead.
 * @param {string} call @param {() => object | undefined} action
 * @returns {{data?: object, error?: string}}
 */
function onDisk(call, action) {
    if (native.isDrawing()) throw new Error(`${call}: cannot be called while a frame is drawn`);
    let outcome;
    if (native.isReplaying()) {
        outcome = JSON.parse(native.recall() ?? '{}');
    } else {
        try {
            outcome = { data: action() };
        } catch (error) {
            outcome = { error: /** @type {Error} */ (error).message };
        }
        native.remember(JSON.stringify(outcome));
    }
    lastError = outcome.error ?? null;
    if (lastError) core.print(`${call}: ${lastError}`.replaceAll('\0', ''), true);
    return outcome;
}

/** @param {string} call @param {unknown} key */
const keyOf = (call, key) =>
    typeof key === 'number' ? `${key}` : check.string(call, 'the key', key);

/** @param {string} name */
function staysInside(name) {
    const names = name.split(/[/\\]/);
    return !name.includes('\0') && names.every((each) => each && each !== '..') &&
        names.at(-1) !== '.';
}

const store = namespace('store');
extend(store, {
    set(key, value) {
        const call = '$.store.set';
        if (value === undefined) return store.remove(key);
        const name = keyOf(call, key);
        checkValue(call, name, value);
        values.set(name, value);
        return store;
    },
    get(key, fallback) {
        const name = keyOf('$.store.get', key);
        return values.has(name) ? values.get(name) : fallback;
    },
    has: (key) => values.has(keyOf('$.store.has', key)),
    remove: (key) => (values.delete(keyOf('$.store.remove', key)), store),
    clear: () => (values.clear(), store),
    keys: () => [...values.keys()],
    file(name) {
        if (name === undefined) return path;
        const call = '$.store.file';
        if (!staysInside(check.string(call, 'the path', name))) {
            check.fail(call, 'the path', 'a file inside the save folder', name, RangeError);
        }
        path = name;
        return store;
    },
    save(options) {
        const { overwrite } = check.options('$.store.save', 'options', options);
        // The game may have changed an object since it was set.
        for (const [key, value] of values) checkValue('$.store.save', key, value);
        const file = { format: FORMAT, version: VERSION, data: Object.fromEntries(values) };
        const text = `${JSON.stringify(file)}\n`;
        return !onDisk('$.store.save', () => {
            if (!overwrite) readFile(); // what cannot be read may yet be mended
            return native.write(path, text);
        }).error;
    },
    load() {
        const { data } = onDisk('$.store.load', readFile);
        if (data) values = new Map(Object.entries(data));
        return !!data;
    },
    error: () => lastError,
});
