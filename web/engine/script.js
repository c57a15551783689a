// The other half of src/script/web/host.c: the table's members as the browser's own objects.
import { describe } from './errors.js';
import { Flaw, parseJson, toJson } from './json.js';
import { VALUE_BYTES, Values } from './values.js';

/** As dio_error_kind, dio_element and dio_member's `form`, with host.c's addition. */
const ERRORS = [Error, TypeError, RangeError, SyntaxError];
const ARRAYS = [Uint8Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array];
const [METHOD, ATTRIBUTE, PROPERTY] = [0, 1, 2];
/** Of a dio_payload with one node, rounded up. */
const PAYLOAD_BYTES = 16;

/** Gives any object the private fields of a subclass. */
class Given {
    /** @param {object} object */
    constructor(object) {
        return object;
    }
}

/** A selection or an instance. */
class Wrapper extends Given {
    /** A lone node's id, or else a whole dio_payload. @type {number | Uint32Array} */
    #payload;

    /** @param {object} object @param {number | Uint32Array} payload */
    constructor(object, payload) {
        super(object);
        this.#payload = payload;
    }

    /** @param {unknown} value */
    static payloadOf(value) {
        return typeof value === 'object' && value && #payload in value ? value.#payload : undefined;
    }
}

/** @param {object} value */
function isSelection(value) {
    const payload = Wrapper.payloadOf(value);
    return typeof payload === 'number' || payload?.[0] === 0;
}

/** @param {object} object @param {PropertyKey} key @param {unknown} value */
const definePlain = (object, key, value) => Object.defineProperty(object, key,
    { value, writable: true, enumerable: true, configurable: true });

/**
 * @param {import('./memory.js').Memory} memory
 * @param {{base: string, main: string}} game where its scripts are served, and the first of them
 */
export function scriptHost(memory, game) {
    const { core } = memory, values = new Values(memory);
    let script = 0;
    /** @type {unknown} */
    let thrown;
    /** The last name that a part of `$` lacked. @type {{self?: unknown, key: string}} */
    const missed = { key: '' };
    /** A loop calls one large selection again and again, so its copy is kept. */
    const cached = { payload: /** @type {unknown} */ (undefined), at: 0, users: 0 };

    /** Its address, with one more user. @param {Uint32Array} payload */
    function borrow(payload) {
        if (cached.payload !== payload) {
            if (cached.users) return memory.copy(payload);
            const at = memory.copy(payload);
            core._free(cached.at);
            Object.assign(cached, { payload, at });
        }
        cached.users++;
        return cached.at;
    }

    /**
     * Calls one of host.c's exports.
     * @param {Function} run @param {number} subject @param {unknown} self @param {unknown[]} args
     */
    function enter(run, subject, self, args) {
        const top = core.stackSave(), count = args.length + 2;
        const at = core.stackAlloc(count * VALUE_BYTES + PAYLOAD_BYTES);
        const payload = Wrapper.payloadOf(self);
        let payloadAt = typeof payload === 'object' ? borrow(payload) : 0;
        if (typeof payload === 'number') {
            const { view } = memory;
            view.setUint32((payloadAt = at + count * VALUE_BYTES), 0, true);
            view.setUint32(payloadAt + 4, 1, true);
            view.setUint32(payloadAt + 8, payload, true);
        }
        values.write(at, undefined);
        values.write(at + VALUE_BYTES, self);
        for (let i = 2; i < count; i++) values.write(at + i * VALUE_BYTES, args[i - 2]);
        try {
            if (!run(subject, at, args.length, payloadAt)) throw thrown;
            return values.read(at);
        } finally {
            for (let i = 0; i < count; i++) values.releaseAt(at + i * VALUE_BYTES);
            if (typeof payload === 'object' && payloadAt === cached.at) cached.users--;
            else if (typeof payload === 'object') core._free(payloadAt);
            core.stackRestore(top);
        }
    }

    /** @param {number} entry */
    const callable = (entry) => ({
        /** @this {unknown} @param {unknown[]} args */
        member(...args) {
            return enter(core._dio_web_invoke, entry, this, args);
        },
    }).member;

    /** A lone node's numbers skip the table. @param {number} entry @param {number} field */
    function fieldAccessors(entry, field) {
        const { _dio_web_get_field: getField, _dio_web_set_field: setField } = core;
        return {
            get() {
                const id = Wrapper.payloadOf(this);
                if (typeof id !== 'number') return enter(core._dio_web_invoke, entry, this, []);
                const value = getField(script, id, field);
                return Number.isNaN(value) ? undefined : value;
            },
            /** @param {unknown} value */
            set(value) {
                const id = Wrapper.payloadOf(this);
                if (typeof id === 'number' && Number.isFinite(value)) {
                    setField(script, id, field, value);
                } else {
                    enter(core._dio_web_assign, entry, this, [value]);
                }
            },
        };
    }

    /**
     * @param {number} entry @param {number} form @param {boolean} ofClass @param {number} field
     * @returns {PropertyDescriptor}
     */
    function descriptorOf(entry, form, ofClass, field) {
        const method = callable(entry);
        if (form === METHOD) return { value: method, writable: !ofClass };
        if (form === PROPERTY && field >= 0) return fieldAccessors(entry, field);
        return {
            get: form === ATTRIBUTE ? () => method : form === PROPERTY ? method : undefined,
            set(value) {
                enter(core._dio_web_assign, entry, this, [value]);
            },
        };
    }

    /** @type {ProxyHandler<object>} */
    const missing = {
        get(above, key, self) {
            if (key in above || typeof key === 'symbol') return Reflect.get(above, key, self);
            const value = isSelection(self)
                ? enter(core._dio_web_get_missing, script, self, [key]) : undefined;
            if (value === undefined) Object.assign(missed, { self, key });
            return value;
        },
        set(_, key, value, self) {
            const taken = typeof key === 'string' &&
                enter(core._dio_web_set_missing, script, self, [key, value]);
            return taken || !!definePlain(self, key, value);
        },
    };

    /** @param {any} error */
    function explain(error) {
        const wasCalled = error instanceof TypeError &&
            error.message.includes(`.${missed.key} is not a function`);
        const words = wasCalled &&
            enter(core._dio_web_explain, script, missed.self, [missed.key, 'is not a function']);
        return describe(error, game.base, game.main, words ? `TypeError: ${words}` : undefined);
    }

    /** Fills host.c's `block`. @param {number} out @param {number[]} fields */
    const fill = (out, [at, size, detail = 0]) =>
        [at, size, detail].forEach((field, i) => memory.view.setUint32(out + 4 * i, field, true));
    const read = values.read.bind(values), write = values.write.bind(values);

    /** @type {Record<string, (...args: number[]) => unknown>} */
    const mayThrow = {
        atomValue: (out, atom) => write(out, values.names[atom]),
        string: (out, at, size) => write(out, memory.text(at, size)),
        global: (out) => write(out, globalThis),
        object: (out, above) =>
            write(out, read(above) === undefined ? {} : Object.create(read(above))),
        record(out, keys, items, count) {
            /** @type {Record<string, unknown>} */
            const object = {};
            for (let i = 0; i < count; i++) {
                const key = values.names[memory.view.getUint32(keys + 4 * i, true)];
                object[key] = read(items + i * VALUE_BYTES);
            }
            write(out, object);
        },
        array: (out, items, count) => write(out, values.readAll(items, count)),
        typedArray(out, element, at, count) {
            const Kind = ARRAYS[element];
            const bytes = memory.bytes.slice(at, at + count * Kind.BYTES_PER_ELEMENT);
            write(out, new Kind(bytes.buffer));
        },
        parseJson: (out, at, size, name) =>
            write(out, parseJson(memory.text(at, size), memory.text(name))),
        get: (out, object, key) => write(out, read(object)[values.names[key]]),
        item: (out, array, index) => write(out, read(array)[index >>> 0]),
        apply: (out, callee, self, args, count) =>
            write(out, Reflect.apply(read(callee), read(self), values.readAll(args, count))),
        promise: (out, resolver) => write(out, new Promise((resolve) => write(resolver, resolve))),
        library(out, source) {
            const body = memory.text(source).replace(/^export default/m, 'const exported =');
            write(out, new Function(`'use strict'; ${body}\n;return exported;`)());
        },
        wrap(out, prototype, classIndex, nodes, count) {
            const payload = count === 1 && !classIndex
                ? memory.view.getUint32(nodes, true) : new Uint32Array(2 + count);
            if (typeof payload === 'object') {
                payload.set([classIndex, count]);
                payload.set(memory.integers(nodes, count), 2);
            }
            write(out, new Wrapper(Object.create(read(prototype)), payload));
        },
        callable: (out, entry) => write(out, callable(entry)),
        set: (object, key, value) => definePlain(read(object), values.names[key], read(value)),
        setItem: (array, index, value) => (read(array)[index] = read(value)),
        remove: (object, key) => delete read(object)[values.names[key]],
        define: (object, key, entry, form, ofClass, field) =>
            Object.defineProperty(read(object), values.names[key], {
                configurable: true,
                enumerable: form < PROPERTY || !ofClass,
                ...descriptorOf(entry, form, !!ofClass, field),
            }),
        catchMissing(object) {
            const above = Object.create(Object.getPrototypeOf(read(object)));
            Object.setPrototypeOf(read(object), new Proxy(above, missing));
        },
        text: (out, value) => fill(out, memory.copyText(`${read(value)}`)),
        keys(out, object) {
            const atoms = new Uint32Array(Object.keys(read(object)).map((key) => values.atom(key)));
            fill(out, [memory.copy(atoms), atoms.byteLength]);
        },
        bytes(out, value) {
            const array = read(value);
            if (!ArrayBuffer.isView(array) || array instanceof DataView) return;
            const element = array instanceof Uint8ClampedArray
                ? 0 : ARRAYS.findIndex((Kind) => array instanceof Kind);
            const kind = element < 0 ? ARRAYS.length : element;
            fill(out, [memory.copy(array), array.byteLength, kind]);
        },
        json(out, value, maxSize, maxNesting) {
            try {
                const [at, size] = memory.copyText(toJson(read(value), maxNesting, isSelection));
                if (size <= maxSize) return fill(out, [at, size]);
                core._free(at);
                throw new Flaw(`more than ${maxSize >> 20} MB`);
            } catch (error) {
                if (!(error instanceof Flaw)) throw error;
                fill(out, [...memory.copyText(error.message), 1]);
            }
        },
    };

    const identities = new WeakMap();
    let lastIdentity = 0;
    /** @type {Record<string, (...args: number[]) => unknown>} */
    const imports = {
        openHost: (opened) => (script = opened),
        retain: (handle) => values.counts[handle]++,
        release: (handle) => values.release(handle),
        same: (a, b) => values.held[a] === values.held[b],
        identity(handle) {
            const object = values.held[handle];
            if (!identities.has(object)) identities.set(object, ++lastIdentity);
            return identities.get(object);
        },
        atom: (text) => values.atom(memory.text(text)),
        atomOf: (string) => values.atom(read(string)),
        pin: (atom) => values.loose.delete(atom),
        isTruthy: (value) => !!read(value),
        isArray: (value) => Array.isArray(read(value)),
        isFunction: (value) => typeof read(value) === 'function',
        raise: (kind, message) => void (thrown = new ERRORS[kind](memory.text(message))),
        locate: (message) => memory.copyText(
            describe(new Error(), game.base, game.main, memory.text(message)).split('\n')[0])[0],
        failure: () => memory.copyText(explain(thrown))[0],
        unwrap(value) {
            const payload = Wrapper.payloadOf(read(value));
            return payload
                ? memory.copy(typeof payload === 'number' ? Uint32Array.of(0, 1, payload) : payload)
                : 0;
        },
    };
    for (const [name, run] of Object.entries(mayThrow)) {
        imports[name] = (a, b, c, d, e, f) => {
            try {
                run(a, b, c, d, e, f);
                return true;
            } catch (error) {
                thrown = error;
                return false;
            }
        };
    }
    return { imports, explain, sweep: () => values.sweepAtoms() };
}

const MATHS = ['sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'exp', 'expm1', 'log', 'log2', 'log10',
    'log1p', 'cbrt', 'sinh', 'cosh', 'tanh', 'asinh', 'acosh', 'atanh'];

/** Gives this worker the same Math as the desktop. @param {import('./memory.js').Core} core */
export function usePortableMaths(core) {
    const { _dio_atan2d: atan2, _dio_hypot: hypot, _dio_pow: pow } = core;
    for (const name of MATHS) Object(Math)[name] = core[`_dio_${name}`];
    Math.atan2 = atan2;
    Math.pow = (a, b) => (Math.abs(a) === 1 && !Number.isFinite(+b) ? NaN : pow(a, b));
    Math.hypot = (first = 0, ...rest) => rest.reduce((a, b) => hypot(a, b), Math.abs(first));
}
