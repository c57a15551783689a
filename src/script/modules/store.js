// $.store: values that outlast a run. docs/saves.md gives the file's format.
import * as check from './check.js';
import { extend, namespace, native as core } from './core.js';

const native = import.meta.native;
const FORMAT = 'diorama-save';
const VERSION = 1;

/** @type {Map<string, unknown>} */
let values = new Map();
let path = 'save.json';
/** @type {string | null} */
let lastError = null;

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
const keyOf = (call, key) => (typeof key === 'number' ? `${key}` : check.string(call, 'the key', key));

/** @param {string} name */
function staysInside(name) {
    const names = name.split(/[/\\]/);
    return !name.includes('\0') && names.every((each) => each && each !== '..') && names.at(-1) !== '.';
}

const store = namespace('store');
extend(store, {
    set(key, value) {
        const call = '$.store.set';
        if (value === undefined) return store.remove(key);
        if (['function', 'symbol', 'bigint'].includes(typeof value) || value instanceof Map ||
            value instanceof Set || value?._ids !== undefined) {
            check.fail(call, 'the value', 'something that JSON can hold', value);
        }
        if (typeof value === 'number') check.number(call, 'the value', value);
        values.set(keyOf(call, key), value);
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
        if (!staysInside(check.string('$.store.file', 'the path', name))) {
            check.fail('$.store.file', 'the path', 'a file inside the save folder', name, RangeError);
        }
        path = name;
        return store;
    },
    save(options) {
        const { overwrite } = check.options('$.store.save', 'options', options);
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
