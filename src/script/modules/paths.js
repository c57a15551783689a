// $.world.raycast and $.path.find.
import { native } from './bodies.js';
import * as check from './check.js';
import { extend, namespace } from './core.js';
import { checkNodes, firstId, idsOf, isSelection, nodeOf } from './nodes.js';
import { checkPlace } from './transform.js';

const NO_IDS = new Uint32Array(0);

/** @param {string} call @param {string} name @param {unknown} nodes */
const sortedIds = (call, name, nodes) =>
    nodes === undefined ? NO_IDS : new Uint32Array(idsOf(checkNodes(call, name, nodes))).sort();

/** Selects once. @param {string} call @param {unknown} place */
const resolved = (call, place) =>
    typeof place === 'string' ? checkNodes(call, 'from', place) : place;

extend(namespace('world'), {
    raycast(from, to, options, ...more) {
        const call = '$.world.raycast';
        if (typeof from === 'number') {
            [from, to, options] = [[from, to], [options, more[0]], more[1]];
        }
        const { ignore, only } = check.options(call, 'options', options);
        from = resolved(call, from);
        const start = checkPlace(call, 'from', from), end = checkPlace(call, 'to', to);
        const hit = start && end && native.raycast(start.x, start.y, end.x, end.y,
            isSelection(from) ? firstId(from) : 0, sortedIds(call, 'ignore', ignore),
            only !== undefined, sortedIds(call, 'only', only));
        if (!start || !hit) return null;
        const { x, y, fraction } = hit;
        return {
            node: nodeOf(hit.id), x, y, point: { x, y },
            normal: { x: hit.normalX + 0, y: hit.normalY + 0 },
            distance: Math.hypot(x - start.x, y - start.y), fraction,
            cell: hit.inCell ? { x: hit.column, y: hit.row } : null,
        };
    },
});

extend(namespace('path'), {
    find(from, to, options) {
        const call = '$.path.find';
        const { map, cell, size, diagonal = true, smooth = false } =
            check.options(call, 'options', options);
        from = resolved(call, from);
        const start = checkPlace(call, 'from', from), end = checkPlace(call, 'to', to);
        const grid = map === undefined ? undefined : checkNodes(call, 'map', map);
        if (grid && grid.tag !== 'tilemap') check.fail(call, 'map', 'a <tilemap>', map);
        const side = cell === undefined ? 0 : check.range(call, 'cell', cell, 0.1);
        if (!start || !end) return null;

        // A node walks with its box, whose centre need not be its position.
        const box = isSelection(from) ? native.box(firstId(from)) : { ...start, w: 0, h: 0 };
        if (size !== undefined) {
            box.w = size?.[0] ?? size?.w ?? size;
            box.h = size?.[1] ?? size?.h ?? size;
        }
        const [dx, dy] = [box.x - start.x, box.y - start.y];
        const numbers = native.findPath(box.x, box.y, end.x + dx, end.y + dy,
            grid ? firstId(grid) : 0, side, check.range(call, 'size', box.w, 0),
            check.range(call, 'size', box.h, 0), diagonal, smooth);
        if (!numbers) return null;
        const points = [];
        for (let i = 0; i < numbers.length; i += 2) {
            points.push({ x: numbers[i] - dx, y: numbers[i + 1] - dy });
        }
        return points;
    },
});
