// Fonts, $.gfx.text and <text>.
import * as check from './check.js';
import { extend, namespace } from './core.js';
import { readStyle, style } from './draw.js';
import { defineMethodAttributes, defineMethods, defineTag, firstId, firstNode } from './nodes.js';

export const native = import.meta.native;

/** In the order of dio_align. */
export const ALIGNS = ['left', 'center', 'right'];
const MAX_SIZE = 16384;

const fonts = new Map([['default', 0]]);

/** A font's path, or 'default', as the number that natives take. @type {check.Check<number>} */
export function checkFont(call, name, value) {
    const path = check.string(call, name, value);
    if (!fonts.has(path)) fonts.set(path, native.loadFont(path));
    return /** @type {number} */ (fonts.get(path));
}

/** @param {unknown} value */
const textOf = (value) => String(value).replaceAll('\0', '');

extend(namespace('gfx'), {
    text(text, x, y, given) {
        const call = '$.gfx.text';
        const options = check.options(call, 'options', given);
        const { size = 20, color, align = 'left', font = 'default', wrap = 0 } = options;
        const string = textOf(text);
        readStyle(call, color, options);
        native.draw(style.color, style.stratum, style.z, style.blend, style.angle,
            check.anyNumber(call, 'x', x), check.anyNumber(call, 'y', y), string,
            checkFont(call, 'font', font), check.anyNumber(call, 'size', size),
            check.oneOf(call, 'align', align, ALIGNS), check.range(call, 'wrap', wrap, 0));
    },
    measureText(text, size = 20, options) {
        const call = '$.gfx.measureText';
        const { font = 'default', wrap = 0 } = check.options(call, 'options', options);
        const { w, h } = native.measure(textOf(text), checkFont(call, 'font', font),
            check.range(call, 'the size', size, 0, MAX_SIZE), 0,
            check.range(call, 'wrap', wrap, 0));
        return [w, h];
    },
});

const PLAIN = { text: '', fontSize: 20, font: 'default', align: 'center', wrap: 0 };

/** Has a node show its `_caption`. A module whose tag draws text itself sets `_showCaption`. */
function showCaption(/** @type {Diorama.Selection} */ node) {
    const { text, font, fontSize, align, wrap } = node._caption;
    native.setCaption(firstId(node), text, fonts.get(font), fontSize, ALIGNS.indexOf(align), wrap);
}

/** @param {keyof PLAIN} key @param {(call: string, value: any) => unknown} convert */
const captionMethod = (key, convert) =>
    /** @this {Diorama.Selection} @param {unknown} [value] */
    function (value) {
        if (value === undefined) {
            const node = firstNode(this);
            return node && (node._caption ?? PLAIN)[key];
        }
        const converted = convert(`.${key}`, value);
        for (const node of this) {
            node._caption ??= { ...PLAIN };
            if (node._caption[key] === converted) continue;
            node._caption[key] = converted;
            node._showCaption?.(node);
        }
        return this;
    };

defineMethods({
    text: captionMethod('text', (_, text) => textOf(text)),
    fontSize: captionMethod('fontSize', (call, size) => check.range(call, 'px', size, 0, MAX_SIZE)),
    font: captionMethod('font', (call, font) => (checkFont(call, 'the font', font), font)),
    align: captionMethod('align', (call, to) => ALIGNS[check.oneOf(call, 'the side', to, ALIGNS)]),
    wrap: captionMethod('wrap', (call, width) => check.range(call, 'the width', width, 0)),
});
defineMethodAttributes('text', 'fontSize', 'font', 'align', 'wrap');

/** For other tags that are text and nothing else. @type {import('./nodes.js').Tag} */
export const TEXT_TAG = {
    shape: 'group',
    takes: ['size'],
    create(node, { size }) {
        node._showCaption = showCaption;
        if (size !== undefined) node.fontSize(size);
    },
};
defineTag('text', TEXT_TAG);
