// The ui.* tags, and working their buttons by mouse, keyboard and gamepad.
import * as check from './check.js';
import { checkColor } from './color.js';
import { $, extend, hooks, namespace } from './core.js';
import { emit } from './events.js';
import {
    defineAttributes, defineMethodAttributes, defineMethods, defineTag, field, firstId, firstNode,
    native as nodes, nodeOf, numberMethod, removeHooks, wrap,
} from './nodes.js';
import { isCovered } from './scenes.js';
import { ALIGNS, checkFont, TEXT_TAG } from './text.js';

/** @typedef {Diorama.Selection} Selection */

const native = import.meta.native;

// As in ui.c.
const [PANEL, BUTTON, BAR] = [0, 1, 2];
const [HOVERED, PRESSED, FOCUSED, DISABLED] = [1, 2, 4, 8];
const FIELDS = ['_uiState', 'value', 'max', 'textColor'].map(field);
const [STATE, , , TEXT_COLOR] = FIELDS;

const ACCEPT = ['enter', 'kpenter', 'space', 'gamepad.a'];
const WAYS = /** @type {const} */ ([
    [['left', 'gamepad.left'], -1, 0], [['right', 'gamepad.right'], 1, 0],
    [['up', 'gamepad.up'], 0, -1], [['down', 'gamepad.down'], 0, 1],
]);
const MAX_PADS = 8;

/** Panels and buttons, oldest first. @type {Set<Selection>} */
const solids = new Set();
/** @type {Selection | undefined} the same, as natives take them */
let solidIds;
/** @type {Record<'hovered' | 'held' | 'focused', Selection | undefined>} */
const the = { hovered: undefined, held: undefined, focused: undefined };
let stickTilted = false;

removeHooks.push((node) => {
    if (solids.delete(node)) solidIds = undefined;
});

/**
 * @param {number} kind @param {number} fontSize @param {Record<string, unknown>} defaults
 * @returns {import('./nodes.js').Tag}
 */
const widgetTag = (kind, fontSize, defaults) => ({
    defaults,
    create(node) {
        node._kind = kind;
        node._showCaption = () => {
            const { text, font, fontSize: size, align, wrap: width } = node._caption;
            native.setWidget(firstId(node), kind, text, checkFont('.font', 'the font', font), size,
                ALIGNS.indexOf(align), width, ...FIELDS);
        };
        node.appendTo($.ui).fontSize(fontSize);
        node._showCaption();
        if (kind === BAR) return;
        solids.add(node);
        solidIds = undefined;
    },
});

defineTag('ui.panel', widgetTag(PANEL, 20, { color: '#1c2233f2', cornerRadius: 12 }));
defineTag('ui.button', widgetTag(BUTTON, 20, { color: '#3b66d9', cornerRadius: 8 }));
defineTag('ui.bar', widgetTag(BAR, 13, { color: '#2fa860', cornerRadius: 6, value: 1, max: 1 }));
defineTag('ui.label', {
    ...TEXT_TAG,
    create: (node, given) => TEXT_TAG.create?.(node.appendTo($.ui), given),
});
defineTag('ui.image', { create: (node) => node.appendTo($.ui) });

/** @param {Selection | undefined} node @returns {node is Selection} */
const isUsable = (node) => node?._kind === BUTTON && !node._disabled && !isCovered(node) &&
    native.centre(firstId(node)) !== undefined;

/** @param {Diorama.Point} at @returns {Selection | undefined} */
function solidAt({ x, y }) {
    if (!solids.size) return undefined;
    const id = native.uppermost((solidIds ??= wrap([...solids].map(firstId)))._ids, x, y);
    return id ? nodeOf(id) : undefined;
}

/** Usable, and under no other panel. @param {Selection} node */
const isReachable = (node) => isUsable(node) && solidAt(native.centre(firstId(node))) === node;

/** @param {Selection | undefined} node */
function restyle(node) {
    if (!node) return;
    const hovered = node === the.hovered;
    nodes.set(node._ids, STATE, (hovered ? HOVERED : 0) | (node._disabled ? DISABLED : 0) |
        (node === the.focused ? FOCUSED : 0) |
        ((hovered && node === the.held) || node._keyHeld ? PRESSED : 0));
}

const EVENTS = { hovered: ['mouseleave', 'mouseenter'], focused: ['blur', 'focus'], held: [] };

/** @param {keyof the} role @param {Selection | undefined} node */
function cast(role, node) {
    const former = the[role];
    if (former === node) return;
    the[role] = node;
    if (former && role === 'focused') former._keyHeld = false;
    [former, node].forEach((each, i) => {
        restyle(each);
        if (each?.exists() && EVENTS[role][i]) emit(each, EVENTS[role][i]);
    });
}

function followMouse() {
    const under = solidAt($.input.mouse());
    cast('hovered', isUsable(under) ? under : undefined);
    if ($.input.mousePressed()) {
        cast('held', the.hovered);
        if (the.focused && the.hovered) cast('focused', the.hovered);
    }
    const held = the.held;
    if (!held || $.input.mouseDown()) return;
    cast('held', undefined);
    if (held === the.hovered) emit(held, 'click');
}

/** The way that a key, a pad or a newly tilted stick points. */
function wayPressed() {
    let tilt;
    for (let pad = 0; pad < MAX_PADS; pad++) {
        const axes = $.input.gamepad(pad);
        if (axes && Math.hypot(axes.leftX, axes.leftY) > (stickTilted ? 0.3 : 0.6)) tilt = axes;
    }
    const fresh = !stickTilted && tilt;
    stickTilted = !!tilt;
    return WAYS.find(([keys, x, y]) => $.input.pressed(keys) ||
        (fresh && fresh.leftX * x + fresh.leftY * y > 0.7 * Math.hypot(fresh.leftX, fresh.leftY)));
}

/**
 * The next button that way, or else the farthest the other way.
 * @param {Selection} from @param {number} x @param {number} y
 */
function neighbour(from, x, y) {
    const start = native.centre(firstId(from));
    let [best, least] = [from, Infinity];
    for (const node of [...solids].filter(isReachable)) {
        const end = native.centre(firstId(node));
        const along = (end.x - start.x) * x + (end.y - start.y) * y;
        const aside = Math.abs((end.x - start.x) * y - (end.y - start.y) * x);
        const cost = along + 2 * aside + (along < 0 ? 1e9 : 0);
        if (Math.abs(along) >= 1 && cost < least) [best, least] = [node, cost];
    }
    return best;
}

function followKeys() {
    if (!isUsable(the.focused)) cast('focused', undefined);
    const way = wayPressed();
    if ($.input.pressed('tab')) {
        const order = [...solids].filter(isReachable);
        if ($.input.down('shift')) order.reverse();
        cast('focused', order[order.indexOf(/** @type {any} */ (the.focused)) + 1] ?? order[0]);
    } else if (way && the.focused) {
        cast('focused', neighbour(the.focused, way[1], way[2]));
    } else if (way) {
        // A lone button over a game must not take the keys that the game is played with.
        const inMenus = [...solids].filter((node) => node.parent()._kind === PANEL);
        cast('focused', inMenus.find(isReachable));
    }
    const node = the.focused;
    if (!node) return;
    const pressed = $.input.pressed(ACCEPT) && isReachable(node);
    node._keyHeld = pressed || (node._keyHeld && $.input.down(ACCEPT));
    restyle(node);
    if (pressed) emit(node, 'click');
}

hooks.tick.push(() => {
    if (!solids.size) return;
    followMouse();
    followKeys();
});

defineMethods({
    value: numberMethod('value'),
    disabled(on) {
        if (on === undefined) return !!firstNode(this)?._disabled;
        nodes.setLabel(this._ids, 'disabled', 'true', on);
        for (const node of this) {
            node._disabled = !!on;
            restyle(node);
        }
        return this;
    },
    focus() {
        const node = firstNode(this);
        if (isUsable(node)) cast('focused', node);
        return this;
    },
    blur() {
        if (the.focused && this.is(the.focused)) cast('focused', undefined);
        return this;
    },
});
defineMethodAttributes('disabled');
defineAttributes({
    textColor: ({ _ids }, color) => color === undefined
        ? nodes.get(_ids, TEXT_COLOR)
        : nodes.set(_ids, TEXT_COLOR, checkColor('.attr', 'textColor', color)),
    onClick: (selection, handler) =>
        handler && selection.on('click', Object(check.callback('.attr', 'onClick', handler))),
});

extend(namespace('ui'), {
    focused: () => (the.focused?.exists() ? the.focused : wrap()),
    hovered: () => solidAt($.input.mouse()) ?? wrap(),
});
