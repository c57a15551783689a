// Selections, and how modules define tags, methods and attributes.
//
// A selection holds ids, which natives take whole. A node is the one selection that stands for its
// id alone, so modules keep their state for a node on it, under names that start with "_".
import * as check from './check.js';
import { $, dollar, extend, namespace } from './core.js';

/** @typedef {Diorama.Selection} Selection */

export const native = import.meta.native;

/** @type {Map<string, number>} */
const fields = new Map();

/** The number of a field of node.h, or of a new one. @param {string} name @returns {number} */
export function field(name) {
    if (!fields.has(name)) fields.set(name, native.field(name));
    return /** @type {number} */ (fields.get(name));
}

class Nodes {
    /** @param {Diorama.Ids} ids */
    constructor(ids) {
        this._ids = ids;
    }

    get length() {
        return typeof this._ids === 'number' ? 1 : this._ids.length;
    }

    *[Symbol.iterator]() {
        for (const id of idsOf(this)) if (native.exists(id)) yield nodeOf(id);
    }

    /** As $.log and a template string show it. @this {Selection} */
    [Symbol.toPrimitive]() {
        if (this.length !== 1) return `<${this.length} nodes>`;
        if (!this.exists()) return '<removed node>';
        const classes = this.attr('class').replace(/(?:^| )(?=.)/g, '.');
        return `<${this.tag}${this.id ? `#${this.id}` : ''}${classes} at ${this.x}, ${this.y}>`;
    }
}

/** @type {Map<number, Selection>} */
const nodes = new Map();
const NO_IDS = new Uint32Array(0);

/** @param {unknown} value @returns {value is Selection} */
export const isSelection = (value) => value instanceof Nodes;

/** @param {{_ids: Diorama.Ids}} selection @returns {Uint32Array | number[]} */
export const idsOf = ({ _ids }) => (typeof _ids === 'number' ? [_ids] : _ids);

/** The id of the first node, or 0. @param {Selection} selection */
export const firstId = ({ _ids }) => (typeof _ids === 'number' ? _ids : (_ids[0] ?? 0));

/** @param {number} id @returns {Selection} */
export function nodeOf(id) {
    const known = nodes.get(id);
    if (known) return known;
    const node = /** @type {any} */ (new Nodes(id));
    if (native.exists(id)) nodes.set(id, node);
    return node;
}

/** The first node, unless it has been removed. @param {Selection} selection */
export function firstNode(selection) {
    const id = firstId(selection);
    return native.exists(id) ? nodeOf(id) : undefined;
}

/** @param {Diorama.Ids | number[]} ids @returns {Selection} */
export function wrap(ids = NO_IDS) {
    if (typeof ids === 'number') return nodeOf(ids);
    if (ids.length === 1) return nodeOf(ids[0]);
    return /** @type {any} */ (new Nodes(Array.isArray(ids) ? new Uint32Array(ids) : ids));
}

/** A selector, a selection, or an array of those. @type {check.Check<Selection>} */
export function checkNodes(call, name, value) {
    if (typeof value === 'string') return wrap(native.select(value));
    if (isSelection(value)) return value;
    if (!Array.isArray(value)) return check.fail(call, name, 'a selector or a selection', value);
    return wrap([...new Set(value.flatMap((item) => [...idsOf(checkNodes(call, name, item))]))]);
}

/**
 * Adds methods to every selection. Their arguments are the game's, so they are unchecked.
 * @param {Record<string, (this: Selection, ...args: any[]) => unknown>} methods
 */
export const defineMethods = (methods) => extend(Nodes.prototype, methods);

/** The methods themselves, for a module that wraps one. @type {Selection} */
export const methods = /** @type {any} */ (Nodes.prototype);

/**
 * @typedef {object} Tag
 * @property {'box' | 'ellipse' | 'glow' | 'group'} [shape] what it shows with no picture: a box
 * @property {Record<string, unknown>} [defaults] attributes, set before those that are given
 * @property {string[]} [takes] attributes that only `create` reads
 * @property {(node: Selection, attributes: Record<string, any>) => void} [create] runs first
 */

const SHAPES = ['box', 'ellipse', 'glow', 'group'];
/** @type {Map<string, Tag>} */
const tags = new Map();

/** @param {string} name @param {Tag} tag */
export const defineTag = (name, tag) => void tags.set(name, tag);

/** @typedef {(selection: Selection, value?: any) => unknown} Attribute gets without a value */
/** @type {Map<string, Attribute>} */
const attributes = new Map();

/**
 * Gives attributes a meaning in `$('<tag>', {...})` and `.attr`.
 * @param {Record<string, Attribute>} more
 */
export function defineAttributes(more) {
    for (const [name, attribute] of Object.entries(more)) attributes.set(name, attribute);
}

/** Makes attributes of methods that get and set one value. @param {string[]} names */
export function defineMethodAttributes(...names) {
    for (const name of names) {
        attributes.set(name, (/** @type {any} */ selection, value) => selection[name](value));
    }
}

/** Called for each node that is about to be removed. @type {((node: Selection) => void)[]} */
export const removeHooks = [];

/** @param {string} name @param {Record<string, any>} given */
function create(name, given) {
    const tag = tags.get(name);
    if (!tag) {
        throw new RangeError(`$: <${name}> is not a tag; they are ${[...tags.keys()].join(', ')}`);
    }
    const node = nodeOf(native.create(name, SHAPES.indexOf(tag.shape ?? 'box')));
    try {
        const all = tag.defaults ? { ...tag.defaults, ...given } : given;
        tag.create?.(node, all);
        // The picture comes first, as setting it undoes a frame or a region.
        if (all.src !== undefined && !tag.takes?.includes('src')) node.attr('src', all.src);
        for (const key of Object.keys(all)) {
            if (key !== 'src' && !tag.takes?.includes(key)) setAttribute(node, key, all[key]);
        }
    } catch (error) {
        node.remove();
        throw error;
    }
    return node;
}

dollar.query = (/** @type {unknown} */ target, /** @type {unknown} */ given) => {
    if (typeof target === 'string' && target[0] === '<') {
        const name = target.replace(/^<\s*|\s*\/?>$/g, '').toLowerCase();
        return create(name, check.options('$', 'the attributes', given));
    }
    if (typeof target === 'function') return $.ready(/** @type {any} */ (target));
    return target === undefined || target === null ? wrap() : checkNodes('$', 'the target', target);
};

/**
 * Of the game's own attributes, numbers go in fields and words in labels, where selectors see them.
 * @param {Selection} selection @param {string} key @param {unknown} value
 */
function setAttribute(selection, key, value) {
    if (value === undefined) return;
    const attribute = attributes.get(key);
    if (attribute) return void attribute(selection, value);
    const isNumber = typeof value === 'number';
    const isWord = typeof value === 'string' || typeof value === 'boolean';
    if (isNumber) native.set(selection._ids, field(key), check.number('.attr', key, value));
    else if (fields.has(key)) native.set(selection._ids, field(key), NaN);
    native.setLabel(selection._ids, key, isWord ? String(value) : '', isWord);
    if (isNumber && !keptOnNodes.has(key)) return;
    keptOnNodes.add(key);
    for (const node of selection) {
        if (isNumber || value === null) node._attributes?.delete(key);
        else (node._attributes ??= new Map()).set(key, value);
    }
}

/** Attributes that have had a value other than a number. @type {Set<string>} */
const keptOnNodes = new Set();

/** @param {Selection} selection @param {string} key */
function getAttribute(selection, key) {
    const attribute = attributes.get(key);
    if (attribute) return attribute(selection);
    const number = fields.has(key) ? native.get(selection._ids, field(key)) : undefined;
    return number ?? firstNode(selection)?._attributes?.get(key) ??
        native.label(selection._ids, key, 0);
}

/** Makes `node.x` and the like read and set an attribute. @param {string} name */
function defineProperty(name) {
    const attribute = /** @type {Attribute} */ (attributes.get(name));
    Object.defineProperty(Nodes.prototype, name, {
        get() {
            return attribute(this);
        },
        set(value) {
            attribute(this, value);
        },
    });
}

for (const name of ['x', 'y', 'w', 'h', 'vx', 'vy', 'scaleX', 'scaleY', 'pivotX', 'pivotY',
    'cornerRadius', 'outline']) {
    const number = field(name);
    attributes.set(name, ({ _ids }, value) => value === undefined
        ? native.get(_ids, number)
        : native.set(_ids, number, check.number('.attr', name, value)));
}

/** @param {string} call @param {Selection} selection @param {unknown} names @param {boolean} on */
function setClasses(call, selection, names, on) {
    for (const name of check.string(call, 'the class', names).split(/\s+/)) {
        if (name) native.setClass(selection._ids, name, on);
    }
    return selection;
}

defineAttributes({
    id: ({ _ids }, id) => id === undefined
        ? native.label(_ids, 'id', 0)
        : native.setLabel(_ids, 'id', String(id), id !== null),
    tag(selection, tag) {
        if (tag !== undefined) throw new TypeError(".attr: a node's tag cannot be changed");
        return native.label(selection._ids, 'tag', 0);
    },
    class(selection, names) {
        if (names !== undefined) {
            native.setLabel(selection._ids, 'class', '', false);
            return setClasses('.attr', selection, names ?? '', true);
        }
        const found = [];
        for (let name; (name = native.label(selection._ids, 'class', found.length));) {
            found.push(name);
        }
        return found.join(' ');
    },
});
['x', 'y', 'w', 'h', 'vx', 'vy', 'id', 'tag'].forEach(defineProperty);

/** @param {string} call @param {Selection} selection @param {any} test @param {boolean} keep */
function narrow(call, selection, test, keep) {
    if (typeof test === 'function') {
        const passed = selection.toArray().filter((node, i) => !!test.call(node, i, node) === keep);
        return wrap(passed.map(firstId));
    }
    if (typeof test !== 'string') {
        return wrap(native.compare(selection._ids, checkNodes(call, 'the test', test)._ids, keep));
    }
    const matches = native.selectAmong(test, selection._ids);
    return wrap(keep ? matches : native.compare(selection._ids, matches, false));
}

const world = namespace('world');
const ui = namespace('ui');
const FIXED = field('fixed');

defineMethods({
    get(index) {
        if (index === undefined) return this.toArray();
        const id = idsOf(this).at(check.number('.get', 'the index', index));
        return id === undefined ? undefined : nodeOf(id);
    },
    toArray() {
        return [...this];
    },
    each(visit) {
        check.callback('.each', 'the function', visit);
        const ids = idsOf(this);
        for (let i = 0; i < ids.length; i++) {
            const node = nodes.get(ids[i]) ?? (native.exists(ids[i]) ? nodeOf(ids[i]) : undefined);
            if (node && visit.call(node, i, node) === false) break;
        }
        return this;
    },
    map(convert) {
        check.callback('.map', 'the function', convert);
        return this.toArray().map((node, i) => convert.call(node, i, node));
    },
    filter(test) {
        return narrow('.filter', this, test, true);
    },
    not(test) {
        return narrow('.not', this, test, false);
    },
    is(test) {
        return narrow('.is', this, test, true).length > 0;
    },
    eq(index) {
        return this.get(check.number('.eq', 'the index', index)) ?? wrap();
    },
    first() {
        return this.eq(0);
    },
    last() {
        return this.eq(-1);
    },
    exists() {
        return native.exists(firstId(this));
    },

    appendTo(parent) {
        const isRoot = parent === world || parent === ui;
        const id = isRoot ? 0 : firstId(checkNodes('.appendTo', 'the parent', parent));
        if (!isRoot && !id) throw new RangeError('.appendTo: the parent matches no node');
        native.setParent(this._ids, id);
        native.set(this._ids, FIXED, +(parent === ui));
        return this;
    },
    append(child) {
        const children = checkNodes('.append', 'the child', child);
        if (this.exists()) children.appendTo(this);
        return this;
    },
    remove() {
        for (const ids of [native.below(this._ids, true), this._ids]) {
            for (const id of idsOf({ _ids: ids })) {
                const node = nodes.get(id);
                if (!node || node._leaving) continue;
                node._leaving = true;
                for (const hook of removeHooks) hook(node);
                nodes.delete(id);
            }
        }
        native.remove(this._ids);
        return this;
    },
    parent() {
        return wrap(native.parents(this._ids));
    },
    children(selector = '*') {
        return narrow('.children', wrap(native.below(this._ids, false)), selector, true);
    },
    find(selector = '*') {
        return narrow('.find', wrap(native.below(this._ids, true)), selector, true);
    },

    attr(key, value) {
        if (typeof key === 'object' && key) {
            for (const name of Object.keys(key)) setAttribute(this, name, key[name]);
            return this;
        }
        check.string('.attr', 'the name', key);
        if (value === undefined) return getAttribute(this, key);
        setAttribute(this, key, value);
        return this;
    },
    data(key, value) {
        if (key === undefined) return Object.fromEntries(firstNode(this)?._data ?? []);
        const isMany = typeof key === 'object' && key;
        if (!isMany) check.string('.data', 'the name', key);
        if (!isMany && value === undefined) return firstNode(this)?._data?.get(key);
        for (const node of this) {
            node._data ??= new Map();
            for (const pair of isMany ? Object.entries(key) : [[key, value]]) {
                node._data.set(pair[0], pair[1]);
            }
        }
        return this;
    },
    addClass(names) {
        return setClasses('.addClass', this, names, true);
    },
    removeClass(names) {
        return setClasses('.removeClass', this, names, false);
    },
    hasClass(name) {
        return native.hasClass(this._ids, check.string('.hasClass', 'the class', name));
    },
});
defineMethodAttributes('data');

/** A method that reads or sets a field. @param {string} name @param {string} [fieldName] */
export function numberMethod(name, fieldName = name) {
    const number = field(fieldName);
    const call = `.${name}`;
    /** @this {Selection} @param {unknown} [value] */
    return function (value) {
        if (value === undefined) return native.get(this._ids, number);
        native.set(this._ids, number, check.number(call, 'the value', value));
        return this;
    };
}

/** The same for a field that is true or false. @param {string} name */
export function flagMethod(name) {
    const number = field(name);
    /** @this {Selection} @param {unknown} [on] */
    return function (on) {
        if (on === undefined) return !!native.get(this._ids, number);
        native.set(this._ids, number, on ? 1 : 0);
        return this;
    };
}

defineTag('group', { shape: 'group' });
