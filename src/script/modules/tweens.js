// Tweens, and $.sequence.
import * as check from './check.js';
import { checkColor } from './color.js';
import { $, extend, hooks } from './core.js';
import { defineMethods, field } from './nodes.js';

/** @typedef {Diorama.Selection} Selection */

const native = import.meta.native;

// As in tweens.c.
const [SHAKE, FLASH] = [256, 257];
const CURVES = ['Quad', 'Cubic', 'Quart', 'Quint', 'Sine', 'Expo', 'Circ', 'Back', 'Elastic',
    'Bounce'];
const EASES = new Map([['linear', 0]]);
['easeIn', 'easeOut', 'easeInOut'].forEach((side, i) => {
    EASES.set(side, 3 + i);
    CURVES.forEach((curve, j) => EASES.set(side + curve, 3 + 3 * j + i));
});
const DEFAULT_MS = 300;

/** Names that stand for other fields, and the factor on their value. */
const ALIASES = new Map(/** @type {[string, [number, ...string[]]][]} */ ([
    ['width', [1, 'w']], ['height', [1, 'h']], ['rotation', [1, 'angle']],
    ['opacity', [1, 'alpha']], ['size', [1, 'w', 'h']], ['radius', [2, 'w', 'h']],
    ['r', [2, 'w', 'h']], ['scale', [1, 'scaleX', 'scaleY']], ['pivot', [1, 'pivotX', 'pivotY']],
]));
const NOT_FIELDS = ['fontSize', 'wrap', 'text', 'velocity'];

/** What resolves each ticket's promise. @type {(Function | undefined)[]} */
const waiting = [undefined];
/** @type {number[]} */
const freeTickets = [];

hooks.tick.push((dt) => {
    const settled = native.step(dt);
    if (!settled) return;
    for (const ticket of settled) {
        waiting[ticket]?.();
        waiting[ticket] = undefined;
        freeTickets.push(ticket);
    }
});

/**
 * Checks every argument, and gives what starts the tween, so that a bad one starts nothing.
 * @param {string} call @param {Selection} selection @param {Record<string, unknown>} targets
 * @param {unknown} [ms] @param {any} [easeName]
 */
function prepare(call, selection, targets, ms = DEFAULT_MS, easeName = 'linear') {
    const seconds = check.seconds(call, 'ms', ms);
    const ease = EASES.get(easeName) ?? check.oneOf(call, 'the ease', easeName, [...EASES.keys()]);
    const goals = Object.entries(targets).flatMap(([name, value]) => {
        if (NOT_FIELDS.includes(name)) throw new RangeError(`${call}: ${name} cannot be tweened`);
        const [factor, ...names] = ALIASES.get(name) ?? [1, name];
        const to = (name === 'color' ? checkColor : check.number)(call, name, value) * factor;
        return names.map((each) => [field(each), to]);
    });
    return (ticket = 0) => {
        for (const [at, to] of goals) native.start(selection._ids, at, to, seconds, ease, ticket);
    };
}

/** @param {Parameters<prepare>} args @returns {Promise<Selection>} */
function promised(...args) {
    const start = prepare(...args);
    return new Promise((resolve) => {
        const ticket = freeTickets.pop() ?? waiting.length;
        waiting[ticket] = () => resolve(args[1]);
        native.hold(ticket);
        start(ticket);
        native.issue(ticket);
    });
}

defineMethods({
    tween(targets, ms, ease) {
        prepare('.tween', this, check.options('.tween', 'the targets', targets), ms, ease)();
        return this;
    },
    tweenTo(targets, ms, ease) {
        const call = '.tweenTo';
        return promised(call, this, check.options(call, 'the targets', targets), ms, ease);
    },
    moveTo: check.orPoint('.moveTo', function (x, y, ms, ease) {
        return promised('.moveTo', this, { x, y }, ms, ease);
    }),
    rotateTo(degrees, ms, ease) {
        const angle = (check.number('.rotateTo', 'degrees', degrees) / 180) * Math.PI;
        return promised('.rotateTo', this, { angle }, ms, ease);
    },
    scaleTo(scale, ms, ease) {
        return promised('.scaleTo', this, { scale }, ms, ease);
    },
    fadeTo(alpha, ms, ease) {
        return promised('.fadeTo', this, { alpha }, ms, ease);
    },
    fadeIn(ms, ease) {
        this.filter('[alpha=1]').alpha(0);
        return promised('.fadeIn', this.show(), { alpha: 1 }, ms, ease);
    },
    fadeOut(ms, ease) {
        return promised('.fadeOut', this, { alpha: 0 }, ms, ease);
    },
    delay(ms) {
        return $.time.wait(check.number('.delay', 'ms', ms)).then(() => this);
    },
    shake(amount = 6, ms = DEFAULT_MS) {
        native.start(this._ids, SHAKE, check.number('.shake', 'the amount', amount),
            check.seconds('.shake', 'ms', ms), 0, 0);
        return this;
    },
    flash(color = 'white', ms = 150) {
        native.start(this._ids, FLASH, checkColor('.flash', 'the colour', color),
            check.seconds('.flash', 'ms', ms), 0, 0);
        return this;
    },
    clearTweens() {
        native.clear(this._ids);
        return this;
    },
});

/** @param {any} step @returns {unknown} */
function run(step) {
    if (typeof step === 'number') return $.time.wait(step);
    if (Array.isArray(step)) return Promise.all(step.map(run));
    return typeof step === 'function' ? step() : step;
}

/** @param {any} step */
function checkStep(step) {
    if (Array.isArray(step)) step.forEach(checkStep);
    else if (typeof step === 'number') check.number('$.sequence', 'a wait', step);
    else if (typeof step !== 'function' && typeof step?.then !== 'function') {
        check.fail('$.sequence', 'a step', 'a function, milliseconds, a promise or an array', step);
    }
}

extend($, {
    sequence(given) {
        const steps = [...check.array('$.sequence', 'the steps', given)];
        checkStep(steps);
        return (async () => {
            for (const step of steps) await run(step);
        })();
    },
});
