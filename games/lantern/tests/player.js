// A player made of simulated input.
import { assert, axis, press, ticks } from 'diorama:test';
import { bearing, distance } from '../island.js';
import { tonight } from '../night.js';

/**
 * Walks to beside a place, flaring at wraiths, until that has had its effect.
 * @param {Diorama.Point} place @param {() => unknown} isDone
 */
export async function visit({ x, y }, isDone, below = 36) {
    const { node } = tonight.keeper;
    while (!isDone()) {
        assert($.scene.current() === 'night', 'the night is lost');
        const next = $.path.find(node, { x, y: y + below }, { smooth: true })?.[1];
        if (!next) throw new Error(`there is no way to ${x}, ${y}`);
        const tilt = distance(node, { x, y: y + below }) > 0.2 ? 1 : 0;
        axis('leftX', tilt * Math.cos(bearing(node, next)));
        axis('leftY', tilt * Math.sin(bearing(node, next)));
        if ($('.wraith').is((_, wraith) => distance(wraith, node) < 1.3)) await press('space');
        else await ticks(2);
    }
    axis('leftX', 0);
    axis('leftY', 0);
}

/** @param {Diorama.Selection[]} nodes */
const nearest = (nodes) => nodes.toSorted((a, b) =>
    distance(a, tonight.keeper.node) - distance(b, tonight.keeper.node))[0];

/** Kindles every beacon, and goes to the lighthouse. */
export async function win() {
    while (tonight.unlit.length) {
        const flasks = tonight.oil < 60 ? $('.flask').toArray() : [];
        const goal = nearest([...tonight.unlit, ...flasks]);
        await visit(goal, () => !goal.exists() || goal.attr('burning'), goal.is('.flask') ? 0 : 36);
    }
    await visit(tonight.tower, () => tonight.isOver, 64);
}
