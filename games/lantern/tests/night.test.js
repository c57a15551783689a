// Plays the game as a player would: with keys and a stick, and nothing else.
import { assert, axis, equal, press, test, ticks, until } from 'diorama:test';
import { bearing, distance } from '../island.js';
import { tonight } from '../night.js';

/** @param {string} name */
const scene = (name) => until(() => $.scene.current() === name);
/** @param {string} text */
const shown = (text) => until(() => $('ui.label').is((_, label) => label.text().includes(text)));

async function begin() {
    // No rule depends on the picture, and a small one is drawn sooner.
    $.window.size(64, 36);
    await scene('title');
    await press('enter');
    await scene('night');
}

/**
 * Walks to beside a place, flaring at wraiths, until that has had its effect.
 * @param {Diorama.Point} place @param {() => unknown} isDone
 */
async function visit({ x, y }, isDone, below = 36) {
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

test('it can be won, and the time is saved and shown on the title', async () => {
    await begin();
    while (tonight.unlit.length) {
        const flasks = tonight.oil < 60 ? $('.flask').toArray() : [];
        const goal = nearest([...tonight.unlit, ...flasks]);
        await visit(goal, () => !goal.exists() || goal.attr('burning'), goal.is('.flask') ? 0 : 36);
    }
    await visit(tonight.tower, () => tonight.isOver, 64);
    await shown('A new best!');
    assert($.store.clear().load(), 'nothing was saved');
    equal($.store.get('best'), tonight.seconds);
    await press('right');
    await press('enter');
    await shown('Best time');
}, { ticks: 12000 });

test('wraiths find a keeper who waits, and after losing, the night starts afresh', async () => {
    await begin();
    const [lair] = $('tilemap').objects('lair').toSorted((a, b) => a.y - b.y);
    await visit(lair, () => distance(lair, tonight.keeper.node) < 4, 0);
    await shown('The oil is gone');
    assert(tonight.startledAt > 0, 'no wraith came');
    equal($.store.has('best'), false);
    await press('enter');
    await scene('night');
    equal([tonight.oil > 99, tonight.unlit.length, $('#keeper').length], [true, 5, 1]);
}, { ticks: 6000 });

test('the lighthouse stays dark without the beacons, and a pause costs no oil', async () => {
    await begin();
    await visit(tonight.tower, () => tonight.keeper.node.overlaps('.lighthouse > trigger'), 64);
    await press('escape');
    const { oil } = tonight;
    await ticks(30);
    equal([$.scene.current(), tonight.oil], ['pause', oil]);
    await press('escape');
    await ticks(5);
    equal([$.scene.current(), tonight.oil < oil], ['night', true]);
});

test('every flask and lair can be walked to, and the sea cannot', async () => {
    await begin();
    const map = $('tilemap');
    for (const place of [...map.objects('oil'), ...map.objects('lair')]) {
        assert($.path.find('#keeper', place), `object ${place.id} is cut off`);
    }
    equal($.path.find('#keeper', map.cellPos(1, 1)), null);
});
