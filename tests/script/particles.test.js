import { test, frames, equal, throws, pixel, BLACK, BLUE, GREEN, RED } from './harness.js';

const still = { rate: 0, speed: 0, vary: 0, shape: 'square', sizes: 10, colors: 'red' };

test('births follow the rate, and deaths the life', async () => {
    const node = $('<particles>', { rate: 120, life: 500 });
    await frames(10);
    equal(node.particleCount(), 20);
    await frames(50);
    equal(Math.abs(node.particleCount() - 60) <= 1, true);
    node.particles({ rate: 0 });
    await frames(31);
    equal([node.particleCount(), node.particles({ max: 7 }).burst(99).particleCount()], [0, 7]);
});

test('they fly as aimed, stay behind, and show when the emitter is out of view', async () => {
    const node = $('<particles>', { ...still, speed: 600, direction: 0, spread: 0 }).at(-100, 50);
    node.burst(1).at(-900, 900);
    await frames(20);
    equal([pixel(100, 50), pixel(110, 50)], [RED, BLACK]);
    $.camera.zoom(2).at(110, 50);
    await frames();
    equal([pixel(208, 208), pixel(212, 200)], [RED, BLACK]);
});

test('an emitter with no height or no width shows', async () => {
    $('<particles>', { ...still, x: 50, y: 50, w: 2, h: 0 }).burst(1);
    $('<particles>', { ...still, x: 90, y: 50, w: 0, h: 0 }).burst(1);
    await frames();
    equal([pixel(50, 50), pixel(90, 50)], [RED, RED]);
});

test('nearer things hide them, and they hide nothing', async () => {
    $('<rect>', { x: 100, y: 100, w: 20, h: 20, z: 0.2, color: 'blue' });
    $('<rect>', { x: 130, y: 100, w: 20, h: 20, z: 0.8, color: 'lime' });
    $('<particles>', { ...still, x: 110, y: 100, sizes: 40, z: 0.5 }).burst(1);
    await frames();
    equal([pixel(100, 100), pixel(125, 100), pixel(135, 100)], [BLUE, RED, GREEN]);
    equal($.gfx.depthAt(115, 100), 1);
});

test('a seed gives one picture', async () => {
    const picture = async (seed) => {
        const node = $('<particles>', { x: 200, y: 200, rate: 500, spin: [-90, 90], seed });
        await frames(8);
        node.remove();
        return new Uint32Array($.gfx.pixels().buffer).reduce((sum, at) => (sum * 31 + at) % 1e9, 0);
    };
    const first = await picture(5);
    equal([first === await picture(5), first === await picture(6)], [true, false]);
});

test('an emitter of one burst goes when that is over', async () => {
    const node = $('<particles>', { ...still, burst: 5, life: 100 }).at(50, 50);
    await frames(2);
    equal([node.particleCount(), pixel(50, 50)], [5, RED]);
    await frames(7);
    equal(node.exists(), false);
});

test('bad settings are named', () => {
    throws(() => $('<particles>', { life: [1, 2, 3] }), RangeError, 'life');
    throws(() => $('<particles>').particles({ colour: 'red' }), RangeError, 'colour');
    equal($('particles').length, 1);
});
