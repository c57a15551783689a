import { test, frames, equal, near, throws, pixel, BLACK, BLUE, RED } from './harness.js';

const box = (more) => $('<rect>', { x: 0, y: 0, w: 20, h: 20, ...more });

test('a tween runs evenly, and ends on its target in the tick that it is due', async () => {
    const node = box({ hp: 10, color: '#000' });
    equal(node.tween({ x: 60, hp: 0, scale: 3, color: '#c86400' }, 500) === node, true);
    await frames(15);
    near([node.x, node.attr('hp'), node.scale().y], [30, 5, 2]);
    equal(node.color(), $.color([100, 50, 0]));
    const start = $.time.frame();
    await node.moveTo(0.1, 0.7, 100, 'easeOutElastic');
    equal([$.time.frame() - start, node.pos()], [6, { x: 0.1, y: 0.7 }]);
    await frames(12);
    equal([node.x, node.attr('hp')], [0.1, 0]); // moveTo took x, and left hp to finish
});

test('eases have their usual values', async () => {
    const atQuarter = {
        linear: 0.25, easeIn: 0.0625, easeOut: 0.4375, easeInOut: 0.125, easeInCubic: 0.015625,
        easeOutQuart: 0.68359, easeInOutQuint: 0.015625, easeInSine: 0.07612, easeOutExpo: 0.82322,
        easeOutCirc: 0.66144, easeOutBack: 0.81741, easeOutElastic: 0.91161, easeOutBounce: 0.47266,
        easeInBounce: 0.02734,
    };
    const nodes = Object.keys(atQuarter).map((ease) => box().tween({ x: 1 }, 200, ease));
    await frames(3);
    near(nodes.map((node) => node.x), Object.values(atQuarter));
});

test('promises settle when their tweens are cleared, replaced or removed', async () => {
    const [a, b, c] = [box(), box(), box()];
    const start = $.time.frame();
    const all = [a.moveTo(9, 9, 9000), b.fadeOut(9000), c.rotateTo(90, 9000),
        $('none').fadeIn(9000)];
    a.clearTweens();
    b.fadeTo(0.5, 0);
    c.remove();
    await Promise.all(all);
    equal([$.time.frame() - start, a.x, b.alpha()], [1, 0, 0.5]);
});

test('a promise waits for every node, and time can be paused', async () => {
    for (let i = 0; i < 300; i++) box({ x: i });
    const done = $('rect').scaleTo(2, 100);
    $('rect[x<150]').remove();
    $.time.pause();
    await frames(10);
    equal($('[scaleX=1]').length, 150);
    $.time.resume();
    await done;
    equal($('[scaleX=2]').length, 150);
});

test('seeded orders agree with a model', async () => {
    const nodes = Array.from({ length: 8 }, () => ({ node: box(), x: 0, left: 0, speed: 0 }));
    for (let round = 0; round < 300; round++) {
        const it = nodes[Math.floor(Math.random() * 8)];
        const [choice, to] = [Math.random(), Math.random() * 100];
        if (choice < 0.7) {
            it.left = 1 + Math.floor(Math.random() * 12);
            it.speed = (to - it.x) / it.left;
            it.node.tween({ x: to }, (it.left * 1000) / 60);
        } else if (choice < 0.85) {
            it.node.clearTweens();
            it.left = 0;
        } else {
            it.node.remove();
            Object.assign(it, { node: box(), x: 0, left: 0 });
        }
        await frames();
        for (const each of nodes) {
            if (each.left-- > 0) each.x += each.speed;
            near(each.node.x, each.x);
        }
    }
});

test('a sequence runs its steps in turn, and an array at once', async () => {
    const node = box();
    const start = $.time.frame();
    const ticks = [];
    const note = () => ticks.push($.time.frame() - start);
    await $.sequence([() => node.rotateTo(180, 100), note, 50, note,
        [() => node.fadeOut(100), () => node.delay(200)], note]);
    equal([ticks, node.angle(), node.alpha()], [[6, 9, 21], Math.PI, 0]);
});

test('a shake and a flash show, and change nothing', async () => {
    const node = box({ x: 100, y: 100, w: 2, h: 2, color: 'blue' }).shake(40, 100);
    const flashing = box({ x: 200, y: 200, color: 'blue' }).flash('red', 100);
    await frames();
    equal([pixel(100, 100), pixel(200, 200)], [BLACK, RED]);
    equal([node.pos(), flashing.color()], [{ x: 100, y: 100 }, $.color('blue')]);
    await frames(7);
    equal([pixel(100, 100), pixel(200, 200)], [BLUE, BLUE]);
});

test('bad arguments start nothing', async () => {
    const node = box();
    throws(() => node.tween({ x: 5, y: NaN }, 10), RangeError, '.tween: y');
    throws(() => node.moveTo(5, 5, 10, 'bouncy'), RangeError, 'easeOutBounce');
    throws(() => $.sequence([() => node.at(5, 5), 'soon']), TypeError, 'a step');
    await frames(2);
    equal(node.x, 0);
});
