// What nodes look like: pictures, shapes, animation, colour and masks.
import * as check from './check.js';
import { checkColor } from './color.js';
import {
    checkNodes, defineAttributes, defineMethodAttributes, defineMethods, defineTag, field, firstId,
    flagMethod, native as nodes, numberMethod,
} from './nodes.js';
import { checkLiveTexture } from './textures.js';

const native = import.meta.native;
const [COLOR, BLEND] = ['color', 'blend'].map(field);

/** In the order of dio_blend. */
export const BLENDS = ['alpha', 'add', 'multiply', 'none'];

/** @param {string} call @param {Diorama.Selection} selection @param {unknown} sheet */
function setGrid(call, selection, sheet) {
    const { src, cols, rows, cw, ch } = check.options(call, 'the sheet', sheet);
    if (src === undefined && !selection.exists()) return selection;
    const { id, w, h } = checkLiveTexture(call, 'src', src ?? selection.sprite());
    /** @param {unknown} count @param {unknown} cell @param {number} side @param {string[]} names */
    const divide = (count, cell, side, [countName, cellName]) => {
        const cells = count === undefined ? 0 : check.integer(call, countName, count, 1, side);
        const size = check.range(call, cellName, cell ?? Math.floor(side / (cells || 1)), 1, side);
        return [cells || Math.floor(side / size), size];
    };
    const [across, cellWidth] = divide(cols, cw, w, ['cols', 'cw']);
    const [down, cellHeight] = divide(rows, ch, h, ['rows', 'ch']);
    native.setPicture(selection._ids, id, 0, 0, cellWidth, cellHeight, across, down);
    return selection;
}

defineMethods({
    sprite(source) {
        if (source === undefined) return native.texture(firstId(this)) || undefined;
        if (source instanceof Object) return setGrid('.sprite', this, source);
        const { id, w, h } = source === null
            ? { id: 0, w: 0, h: 0 }
            : checkLiveTexture('.sprite', 'the picture', source);
        native.setPicture(this._ids, id, 0, 0, w, h, 1, 1);
        return this;
    },
    frames(sheet) {
        return setGrid('.frames', this, sheet);
    },
    frame: numberMethod('frame'),
    region(x, y, w, h) {
        native.setRegion(this._ids,
            check.number('.region', 'x', x), check.number('.region', 'y', y),
            check.range('.region', 'w', w, 0), check.range('.region', 'h', h, 0));
        return this;
    },
    animate(animation) {
        const { from = 0, to, speed = 10, loop = true } =
            check.options('.animate', 'the animation', animation);
        native.animate(this._ids, check.integer('.animate', 'from', from, 0),
            to === undefined ? -1 : check.integer('.animate', 'to', to, 0),
            check.range('.animate', 'speed', speed, 0), loop);
        return this;
    },
    stopAnim() {
        native.stop(this._ids);
        return this;
    },
    playing: flagMethod('playing'),
    color(color) {
        if (color === undefined) return nodes.get(this._ids, COLOR);
        nodes.set(this._ids, COLOR, checkColor('.color', 'the colour', color));
        return this;
    },
    alpha: numberMethod('alpha'),
    visible: flagMethod('visible'),
    show() {
        return this.visible(true);
    },
    hide() {
        return this.visible(false);
    },
    blend(mode) {
        if (mode === undefined) return BLENDS[nodes.get(this._ids, BLEND)];
        nodes.set(this._ids, BLEND, check.oneOf('.blend', 'the mode', mode, BLENDS));
        return this;
    },
    radius(radius) {
        if (radius === undefined) return this.exists() ? this.w / 2 : undefined;
        return this.size(check.range('.radius', 'the radius', radius, 0) * 2);
    },
    mask(mask, options) {
        const id = mask === null ? 0 : firstId(checkNodes('.mask', 'the mask', mask));
        native.setMask(this._ids, id, check.options('.mask', 'options', options).outside);
        return this;
    },
});

defineAttributes({
    src: (selection, source) => selection.sprite(source),
    r: (selection, radius) => selection.radius(radius),
});
defineMethodAttributes('sprite', 'frame', 'playing', 'color', 'alpha', 'visible', 'blend',
    'radius');

defineTag('sprite', {});
defineTag('rect', {});
defineTag('circle', { shape: 'ellipse' });
defineTag('glow', { shape: 'glow', defaults: { blend: 'add', w: 128, h: 128 } });
