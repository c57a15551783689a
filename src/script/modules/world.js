// $.world and $.camera.
import * as check from './check.js';
import { checkColor } from './color.js';
import { extend, namespace } from './core.js';
import { checkNodes, firstId } from './nodes.js';

const native = import.meta.native;

/** In the order of dio_sort. */
const SORTS = ['layer', 'y', 'depth'];
export const settings = { color: 0xff000000, sort: 'layer', linear: false };
native.setColor(settings.color);

const world = namespace('world');
extend(world, {
    color(color) {
        if (color === undefined) return settings.color;
        native.setColor((settings.color = checkColor('$.world.color', 'the colour', color)));
        return world;
    },
    sort(mode) {
        if (mode === undefined) return settings.sort;
        native.setSort(check.oneOf('$.world.sort', 'the mode', mode, SORTS));
        settings.sort = mode;
        return world;
    },
    zAt: (y) => native.zAt(check.number('$.world.zAt', 'y', y)),
});

extend(namespace('gfx'), {
    filter(linear) {
        if (linear === undefined) return settings.linear;
        settings.linear = typeof linear === 'string'
            ? check.oneOf('$.gfx.filter', 'the filter', linear, ['nearest', 'linear']) === 1
            : !!linear;
        native.setFilter(settings.linear);
        return settings.linear;
    },
});

/** Two numbers, or a point. @param {string} call @param {unknown} x @param {unknown} y */
const pointOf = (call, x, y) => typeof x === 'object'
    ? check.point(call, 'the point', x)
    : { x: check.number(call, 'x', x), y: check.number(call, 'y', y) };

const camera = namespace('camera');

/** @param {string} call @param {unknown} x @param {unknown} y @param {unknown} ms */
function moveTo(call, x, y, ms) {
    const to = pointOf(call, x, y);
    native.moveTo(to.x, to.y, check.seconds(call, 'ms', ms));
    return camera;
}

/** @param {string} call @param {unknown} zoom @param {unknown} ms */
function zoomTo(call, zoom, ms) {
    native.zoomTo(check.range(call, 'the zoom', zoom, 0.001, 1000), check.seconds(call, 'ms', ms));
    return camera;
}

extend(camera, {
    at: (x, y) => (x === undefined ? native.centre() : moveTo('$.camera.at', x, y, 0)),
    pos: (x) =>
        x === undefined ? native.centre() : check.onlyReads('$.camera.pos', '$.camera.at'),
    panTo: check.orPoint('$.camera.panTo', (x, y, ms = 300) => moveTo('$.camera.panTo', x, y, ms)),
    zoom: (zoom) => (zoom === undefined ? native.zoom() : zoomTo('$.camera.zoom', zoom, 0)),
    zoomTo: (zoom, ms = 300) => zoomTo('$.camera.zoomTo', zoom, ms),
    follow(target, options) {
        const call = '$.camera.follow';
        const { smooth = 0.15, offset = [0, 0], zoom } = check.options(call, 'options', options);
        const { x, y } = check.point(call, 'offset', offset);
        const id = firstId(checkNodes(call, 'the target', target));
        native.follow(x, y, id, check.range(call, 'smooth', smooth, 0));
        return zoom === undefined ? camera : zoomTo(call, zoom, 0);
    },
    unfollow: () => (native.follow(0, 0, 0, 0), camera),
    shake(amount = 6, ms = 300) {
        const call = '$.camera.shake';
        native.shake(check.number(call, 'the amount', amount), check.seconds(call, 'ms', ms));
        return camera;
    },
    limits(x, y, w, h) {
        const call = '$.camera.limits';
        if (x === undefined || x === null) native.limit(false, 0, 0, 0, 0);
        else native.limit(true, check.number(call, 'x', x), check.number(call, 'y', y),
            check.range(call, 'w', w, 0), check.range(call, 'h', h, 0));
        return camera;
    },
    worldToScreen(x, y) {
        const point = pointOf('$.camera.worldToScreen', x, y);
        return native.toView(point.x, point.y);
    },
    screenToWorld(x, y) {
        const point = pointOf('$.camera.screenToWorld', x, y);
        return native.toWorld(point.x, point.y);
    },
});
