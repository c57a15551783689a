import { equal, frames, near, test, throws } from './harness.js';

const ids = (selection) => selection.map((_, node) => node.id).join('');

test('selections and families', () => {
    const a = $('<rect>', { id: 'a', class: 'foe big', hp: 30, team: 'red' });
    const b = $('<circle>', { id: 'b', class: 'foe', hp: 0 }).appendTo(a);
    $('<text>', { id: 'c' }).appendTo('#b');
    equal(['.foe', '[hp<20]', '[team=red]', 'rect text', '#c, #a'].map((s) => ids($(s))),
        ['ab', 'b', 'a', 'c', 'ac']);
    equal([a.children(), a.find('*'), $('*').parent(), $('*').not(b), $('*').filter((i) => i),
        $('*').last(), $([b, '#a', b]), $('*').find('text')].map(ids),
    ['b', 'bc', 'ab', 'ac', 'bc', 'c', 'ba', 'c']);
    equal([$('#b').get(0) === b, $('*').get(3), a.attr('class')], [true, undefined, 'foe big']);
    throws(() => a.appendTo('#c'), RangeError, 'inside itself');
    throws(() => $('a >'), SyntaxError, 'column 4');
    $('*').each((_, node) => node.remove());
    equal($('*').length, 0);
});

test('an attribute may change its type', () => {
    const node = $('<rect>');
    for (const value of [3, 'three', { n: 3 }, true, 4]) {
        equal(node.attr('v', value).attr('v'), value);
    }
    equal([$('[v=three]').length, node.attr('v', null).attr('v')], [0, undefined]);
    equal(node.data('k', [1]).data(), { k: [1] });
});

test('a removed node does nothing, even to the one in its place', () => {
    const gone = $('<rect>').remove();
    const next = $('<rect>');
    gone.at(5, 5).text('x').sprite('quarters.png').animate().addClass('c').remove().emit('e');
    equal([gone.pos(), gone.exists(), next.pos(), $('*').length],
        [undefined, false, { x: 0, y: 0 }, 1]);
});

test('wrong arguments name the call, and leave no node behind', () => {
    throws(() => $('<rect>', { x: NaN }), RangeError, 'x must be a finite number');
    throws(() => $('<sprite>', { src: 'none.png' }), Error, 'none.png: cannot open');
    throws(() => $('<sprite>', { src: 'harness.js' }), Error, 'harness.js');
    throws(() => $('<nothing>'), RangeError, 'not a tag');
    equal($('*').length, 0);
    throws(() => $('<rect>').at(1, '2'), TypeError, '.at: y must be a number, not "2"');
    throws(() => $.input.down('spase'), RangeError, 'spase');
});

test('events rise until they are stopped', () => {
    const heard = [];
    const parent = $('<group>', { id: 'p' }).on('hit', (e) => heard.push(e.self.id + e.target.id));
    const child = $('<rect>', { id: 'c' }).appendTo(parent).on('hit', (e) => e.data && e.stop());
    $.on('hit', () => heard.push('$'));
    child.emit('hit', true).emit('hit', false);
    parent.off('hit').emit('hit');
    equal(heard, ['pc', '$', '$']);
});

test('handlers of a long list come and go in any order', () => {
    const node = $('<rect>');
    let heard = [], expected = [];
    const all = Array.from({ length: 40 }, (_, i) => () => heard.push(i));
    for (let step = 0; step < 3000; step++) {
        const i = Math.floor(Math.random() * all.length);
        if (Math.random() < 0.6) {
            node.on('hit', all[i]);
            expected.push(i);
        } else {
            node.off('hit', all[i]);
            expected = expected.filter((other) => other !== i);
        }
        if (step % 50) continue;
        heard = [];
        node.emit('hit');
        equal(heard, expected);
    }
});

test('a field is a property of nodes alone', () => {
    const node = $('<rect>', { x: 0.5 });
    node.x += 2 ** 31;
    node.y = -0;
    equal([node.x, Object.is(node.y, -0), Object.keys(node)], [2 ** 31 + 0.5, true, []]);
    equal([Object.create(node).x, 'x' in node], [undefined, true]);
    throws(() => (node.x = 'left'), TypeError, 'must be a number');
    const orphan = Object.setPrototypeOf($('#nobody'), null);
    orphan.mood = 'calm';
    equal([orphan.mood, orphan.remove], ['calm', undefined]);
});

test('motion', async () => {
    const parent = $('<group>').at(100, 0).rotate(90).scale(2);
    const child = $('<rect>').appendTo(parent).at(10, 0);
    near(child.worldPos(), { x: 100, y: 20 });
    near(child.moveTowards({ x: 0, y: 20 }, 1e6).worldPos(), { x: 0, y: 20 });
    const mover = $('<rect>').velocity(60, -120);
    await frames(10);
    near(mover.pos(), { x: 10, y: -20 });
    near([mover.distanceTo([13, -16]), mover.lookAt({ x: 10, y: 0 }).rotation()], [5, Math.PI / 2]);
});

test('timers keep game time', async () => {
    const [start, date] = [$.time.frame(), Date.now()];
    const ticks = [];
    const id = $.time.every(50, () => ticks.push($.time.frame() - start));
    await $.time.wait(200);
    equal([ticks, $.time.cancel(id), new Date() - date], [[3, 6, 9, 12], true, 200]);
    await frames();
    $.time.pause();
    const now = $.time.now();
    await frames(3);
    $.time.resume().scale(2);
    await frames();
    near($.time.now() - now, 1 / 30);
    $.time.scale(1);
});

test('no call crashes, whatever it is given', async () => {
    const node = $('<text>', { text: 'a' });
    const values = [undefined, null, NaN, -1, 0, 1, 7.5, 1e300, '', '*', 'a\0', [], [1, 2, 3], {},
        () => {}, node, $('none'), new Float32Array(24), new Uint8Array(5), Symbol('s'), 10n];
    const any = () => values[Math.floor(Math.random() * values.length)];
    const owners = [$.gfx, $.gfx.draw, $.mesh, $.camera, $.files, engine];
    let refused = 0;
    for (const owner of [...owners, Object.getPrototypeOf(node)]) {
        for (const name of Object.keys(owner).filter((key) => typeof owner[key] === 'function')) {
            for (let round = 0; round < 60; round++) {
                const self = owners.includes(owner) ? owner : $('<rect>');
                try {
                    self[name](...Array.from({ length: round % 7 }, any));
                } catch {
                    refused++;
                }
            }
        }
    }
    await frames();
    equal(refused > 1000, true);
});
