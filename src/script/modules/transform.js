// Nodes' places, sizes, angles and order.
import * as check from './check.js';
import { clock } from './core.js';
import {
    checkNodes, defineAttributes, defineMethodAttributes, defineMethods, field, firstId,
    isSelection, native as nodes, numberMethod,
} from './nodes.js';

/** @typedef {Diorama.Selection} Selection */

const native = import.meta.native;
const [X, ANGLE, Z, FLIP_X, FLIP_Y] = ['x', 'angle', 'z', 'flipX', 'flipY'].map(field);

/**
 * The place in the world of a point, a selection or a selector; undefined if it has no node.
 * @type {check.Check<Diorama.Point | undefined>}
 */
export const checkPlace = (call, name, value) =>
    typeof value === 'string' || isSelection(value)
        ? native.worldPosition(firstId(checkNodes(call, name, value)))
        : check.point(call, name, value);

/**
 * A method that reads or sets a field and the next, given as two values or as an object.
 * @param {string} call @param {string} fieldName
 * @param {boolean} oneForBoth whether the second value may be left out
 */
function pairMethod(call, fieldName, oneForBoth, [firstKey, secondKey] = ['x', 'y']) {
    const number = field(fieldName);
    /** @this {Selection} @param {any} [first] @param {any} [second] */
    return function (first, second) {
        if (typeof first !== 'number') {
            if (first === undefined && second === undefined) {
                const value = nodes.get(this._ids, number);
                if (value === undefined) return undefined;
                return { [firstKey]: value, [secondKey]: nodes.get(this._ids, number + 1) };
            }
            if (Array.isArray(first)) [first, second] = first;
            else if (first instanceof Object) [first, second] = [first[firstKey], first[secondKey]];
        }
        if (oneForBoth && second === undefined) second = first;
        nodes.setPair(this._ids, number, check.number(call, firstKey, first),
            check.number(call, secondKey, second));
        return this;
    };
}

/** @param {string} call @param {Selection} from @param {unknown} target */
function wayTo(call, from, target) {
    const start = native.worldPosition(firstId(from));
    const end = checkPlace(call, 'the target', target);
    return start && end && { x: end.x - start.x, y: end.y - start.y };
}

defineMethods({
    at: pairMethod('.at', 'x', false),
    size: pairMethod('.size', 'w', true, ['w', 'h']),
    scale: pairMethod('.scale', 'scaleX', true),
    pivot: pairMethod('.pivot', 'pivotX', true),
    velocity: pairMethod('.velocity', 'vx', false),
    width: numberMethod('width', 'w'),
    height: numberMethod('height', 'h'),
    angle: numberMethod('angle'),
    layer: numberMethod('layer'),
    depth: numberMethod('depth'),
    pos(value) {
        if (value !== undefined) check.onlyReads('.pos', '.at');
        const x = nodes.get(this._ids, X);
        return x === undefined ? undefined : { x, y: nodes.get(this._ids, X + 1) };
    },
    worldPos(value) {
        if (value !== undefined) check.onlyReads('.worldPos', '.at');
        return native.worldPosition(firstId(this));
    },
    move(dx, dy = 0) {
        nodes.addPair(this._ids, X,
            check.number('.move', 'dx', dx), check.number('.move', 'dy', dy));
        return this;
    },
    rotate(degrees) {
        nodes.add(this._ids, ANGLE, (check.number('.rotate', 'degrees', degrees) / 180) * Math.PI);
        return this;
    },
    rotation(value) {
        if (value !== undefined) check.onlyReads('.rotation', '.angle');
        return this.angle();
    },
    flip(x, y) {
        if (x === undefined && y === undefined) {
            return { x: !!nodes.get(this._ids, FLIP_X), y: !!nodes.get(this._ids, FLIP_Y) };
        }
        if (x instanceof Object) ({ x, y } = x);
        nodes.setPair(this._ids, FLIP_X, x ? 1 : 0, y ? 1 : 0);
        return this;
    },
    z(z) {
        if (z === undefined) return this.exists() ? (nodes.get(this._ids, Z) ?? 0) : undefined;
        nodes.set(this._ids, Z, z === null ? NaN : check.number('.z', 'the depth', z));
        return this;
    },
    distanceTo(target) {
        const way = wayTo('.distanceTo', this, target);
        return way ? Math.hypot(way.x, way.y) : Infinity;
    },
    angleTo(target) {
        const way = wayTo('.angleTo', this, target);
        return way ? Math.atan2(way.y, way.x) : 0;
    },
    lookAt(target) {
        const place = checkPlace('.lookAt', 'the target', target);
        if (place) native.lookAt(this._ids, place.x, place.y);
        return this;
    },
    moveTowards(target, speed) {
        const place = checkPlace('.moveTowards', 'the target', target);
        const step = check.number('.moveTowards', 'the speed', speed) * clock.delta;
        if (place) native.moveTowards(this._ids, place.x, place.y, step);
        return this;
    },
});

/** @param {number} number @returns {import('./nodes.js').Attribute} */
const flipAttribute = (number) => ({ _ids }, on) =>
    on === undefined ? !!nodes.get(_ids, number) : nodes.set(_ids, number, on ? 1 : 0);

defineAttributes({ flipX: flipAttribute(FLIP_X), flipY: flipAttribute(FLIP_Y) });
defineMethodAttributes('size', 'scale', 'pivot', 'velocity', 'width', 'height', 'angle', 'layer',
    'depth', 'z');
