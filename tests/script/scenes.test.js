import { test, frames, equal, throws, pixel, BLACK, WHITE } from './harness.js';

const ids = () => $('*').map((_, node) => node.id);

test('a scene starts in the next tick, and takes its nodes with it', async () => {
    const calls = [];
    $('<rect>', { id: 'before' });
    $.scene.add('a', {
        enter(_, data) {
            calls.push(`enter ${data}`);
            $('<rect>', { id: 'own' });
            $('<rect>', { id: 'kept', persistent: true }).append($('<rect>', { id: 'child' }));
        },
        update: () => calls.push('update'),
        exit: () => calls.push('exit'),
    }).add('b', () => $('<rect>', { id: 'b' }));
    $.scene.load('a', { data: 7 });
    equal([$.scene.current(), calls], [null, []]);
    await frames();
    equal([$.scene.current(), calls], ['a', ['enter 7', 'update']]);
    $.scene.load('b');
    await frames(2);
    equal([calls.slice(2), ids()], [['exit'], ['before', 'kept', 'child', 'b']]);
});

test('a restart does not double its handlers', async () => {
    const counts = { update: 0, timer: 0, event: 0, late: 0 };
    $.scene.add('busy', () => {
        $.update(() => counts.update++);
        $.time.after(20, () => $.time.every(10, () => counts.timer++));
        $.time.after(150, () => counts.late++);
        $.on('ping', () => counts.event++);
    }).load('busy');
    await frames(6);
    $.scene.restart();
    await frames(4);
    Object.assign(counts, { update: 0, timer: 0 });
    await frames(3);
    $.emit('ping');
    equal(counts, { update: 3, timer: 3, event: 1, late: 0 });
});

test('a scene under another stands still, timers included', async () => {
    let [updates, rang] = [0, false];
    $.scene.add('game', {
        enter: () => ($('<rect>', { id: 'hero' }), $.time.after(100, () => (rang = true))),
        update: () => updates++,
    }).add('pause', () => $('<rect>', { id: 'menu' })).load('game');
    await frames(2);
    $.scene.push('pause');
    await frames(20);
    equal([$.scene.current(), updates, rang, ids()], ['pause', 2, false, ['hero', 'menu']]);
    $.scene.pop();
    await frames(3);
    equal([$.scene.current(), updates, rang, ids()], ['game', 5, false, ['hero']]);
    await frames(3);
    equal(rang, true);
});

test('a fade changes scenes while it is dark, however often it is asked for', async () => {
    $.world.color('white');
    $.scene.add('empty', () => {});
    for (let tick = 0; tick < 6; tick++) {
        equal($.scene.current(), 'game');
        $.scene.load('empty', { transition: 'fade', ms: 200 });
        await frames();
    }
    equal($.scene.current(), 'empty');
    await frames();
    equal(pixel(5, 5), BLACK);
    await frames(7);
    equal(pixel(5, 5), WHITE);
});

test('mistakes are named at once', () => {
    throws(() => $.scene.load('nowhere'), RangeError, 'no scene "nowhere"');
    throws(() => $.scene.add('x', { update: 1 }), TypeError, 'update');
    throws(() => $.scene.load('a', { transition: 'wipe' }), RangeError, 'transition');
});
