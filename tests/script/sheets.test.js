import { BLACK, BLUE, equal, frames, GREEN, near, pixel, RED, test, throws } from './harness.js';

const sheet = 'quarters.json';

test('frames are picked by name or number, and keep their untrimmed size', async () => {
    const node = $('<sprite>', { src: sheet, x: 100, y: 100, frame: 'green' });
    await frames();
    equal([node.frame(), node.w, node.h], [1, 20, 12]);
    equal([pixel(93, 96), pixel(94, 96), pixel(101, 103), pixel(102, 103)],
        [BLACK, GREEN, GREEN, BLACK]);
    node.frame(3);
    await frames();
    equal([pixel(100, 95), pixel(100, 105)], [GREEN, RED]);
    node.sprite('quarters.png');
    throws(() => node.frame('green'), TypeError, 'needs a sheet');
});

test('a tag keeps its durations, and goes on when it is played again', async () => {
    const node = $('<sprite>').sprite(sheet);
    let shown = '';
    for (let tick = 0; tick < 14; tick++) {
        shown += node.play('all').frame();
        await frames();
    }
    equal(shown, '00011111122200');
    throws(() => node.play('run'), RangeError, 'no tag "run"; it has "all", "once"');
});

test('a tag with a repeat count ends once, unless it is told to loop', async () => {
    const ends = [];
    const play = (id, ...how) => $('<sprite>', { id, src: sheet, x: 50, y: 50 }).play(...how)
        .on('animEnd', ({ self }) => ends.push([id, self.frame()]));
    play('a', 'once');
    play('b', 'once', { loop: true });
    play('c', 'all', { loop: false, speed: 2 });
    await frames(40);
    equal([ends, pixel(50, 50)], [[['c', 2], ['a', 1]], BLUE]);
});

test('a slice becomes a quad around its pivot', async () => {
    equal([$.mesh.fromSlice(sheet, 'hand', 0), $.mesh.fromSlice(sheet, 'foot', 1)], [null, null]);
    const hand = $.mesh.fromSlice(sheet, 'hand', 1, { bone: 'arm' });
    equal([hand.slice, hand.pivot, hand.skinned],
        [{ name: 'hand', frame: 1 }, { x: 1, y: 1 }, true]);
    near(hand.verts, [1, -1, 5, -1, 5, 3, 1, 3]);
    near(hand.uv, [0.5, 0, 0.75, 0, 0.75, 0.25, 0.5, 0.25]);
    equal($.mesh.draw($.mesh.fromSlice(sheet, 'hand', 'turned')), 6);
    await frames();
    equal([pixel(4, 4), pixel(4, 12), pixel(12, 4)], [GREEN, RED, BLACK]);
});
