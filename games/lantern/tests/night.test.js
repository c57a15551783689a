// Plays the game as a player would: with keys and a stick, and nothing else.
import { assert, equal, press, test, ticks, until } from 'diorama:test';
import { distance } from '../island.js';
import { tonight } from '../night.js';
import { visit, win } from './player.js';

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

test('it can be won, and the time is saved and shown on the title', async () => {
    await begin();
    await win();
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
