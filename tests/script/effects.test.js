import {
    BLACK, BLUE, equal, frames, GREEN, near, pixel, RED, test, throws, WHITE,
} from './harness.js';

const solid = (side, [r, g, b]) =>
    $.gfx.createTexture(side, side, Array(side * side).fill([r, g, b, 255]).flat());
const red = solid(20, RED);
const count = (color) => {
    const bytes = $.gfx.pixels();
    let found = 0;
    for (let i = 0; i < bytes.length; i += 4) {
        found += bytes[i] === color[0] && bytes[i + 1] === color[1] && bytes[i + 2] === color[2];
    }
    return found;
};

test('a flash whitens a red picture, over its fill, and then goes', async () => {
    const node = $('<sprite>', { src: red, x: 50, y: 50, effects: { fill: 'blue' } });
    await frames();
    equal(pixel(50, 50), BLUE);
    node.flash('white', 100000);
    await frames();
    near(pixel(50, 50), WHITE, 2);
    node.flash('white', 10).effects({ fill: null });
    await frames(3);
    equal(pixel(50, 50), RED);
});

test('an outline grows with the scale, and shows while its node is out of view', async () => {
    const node = $('<sprite>', { src: red, x: 100, y: 100, scale: 2 });
    node.effects({ outline: { color: 'lime', width: 4 } }).effects({ palette: [['red', 'blue']] });
    await frames();
    equal([100, 119, 121, 126, 130].map((x) => pixel(x, 100)), [BLUE, BLUE, GREEN, GREEN, BLACK]);
    node.x = -25;
    await frames();
    equal(pixel(0, 100), GREEN);
    node.effects(null).at(100, 100);
    await frames();
    equal([pixel(100, 100), pixel(122, 100)], [RED, BLACK]);
});

test('a palette swaps the colour of a shape', async () => {
    const palette = [['red', 'blue']];
    $('<rect>', { x: 100, y: 100, color: 'red' }).effects({ palette });
    $('<circle>', { x: 200, y: 100, color: 'lime' }).effects({ palette });
    $('<rect>', { x: 300, y: 100, color: 'red', alpha: 0.2 }).effects({ palette });
    await frames();
    equal([100, 200, 300].map((x) => pixel(x, 100).slice(0, 3)),
        [[0, 0, 255], [0, 255, 0], [0, 0, 51]]);
});

test('children dissolve with their parent, in a pattern that moves with it', async () => {
    const parent = $('<rect>', { x: 100, y: 100, w: 4, h: 4 });
    $('<sprite>', { src: red, w: 100, h: 100 }).appendTo(parent).at(0, 0);
    parent.dissolve(0.5);
    await frames();
    const left = count(RED);
    const row = (x) => Array.from({ length: 20 }, (_, i) => pixel(x + 5 * i, 90));
    equal(left > 1500 && left < 8500, true);
    const before = row(50);
    parent.x += 37;
    await frames();
    before.forEach((color, i) => near(row(87)[i], color, 3));
    parent.tween({ dissolve: 1 }, 30);
    await frames(4);
    equal(count(RED), 0);
});

test('a wave moves rows sideways as time passes', async () => {
    $('<sprite>', { src: red, x: 100, y: 100, effects: { wave: { amplitude: 8, speed: 5 } } });
    const seen = new Set();
    for (let i = 0; i < 12; i++) {
        await frames();
        seen.add(`${pixel(85, 100)} ${pixel(114, 100)}`);
    }
    equal([seen.has(`${RED} ${BLACK}`), seen.has(`${BLACK} ${RED}`)], [true, true]);
});

test('a scene blurs the world but not the interface, until it ends', async () => {
    $('<sprite>', { src: red, x: 50, y: 50, persistent: true });
    $.scene.add('pause', () => {
        $.gfx.effects({ blur: 6 });
        const panel = $('<ui.panel>', { x: 150, y: 50, w: 2, h: 2 });
        $('<sprite>', { src: red }).appendTo(panel).at(0, 0);
    });
    $.scene.push('pause');
    await frames(3);
    equal([pixel(63, 50)[0] > 20, pixel(159, 50), pixel(160, 50)], [true, RED, BLACK]);
    $.scene.pop();
    await frames(3);
    equal([pixel(59, 50), pixel(63, 50)], [RED, BLACK]);
});

test('a colour table is checked when it is given', async () => {
    throws(() => $.gfx.effects({ colorTable: red }), RangeError, '256 x 16');
    const blues = Array(8).fill([0, 0, 255, 255]).flat();
    $.gfx.effects({ colorTable: $.gfx.createTexture(4, 2, blues) });
    await frames();
    equal(pixel(5, 5), BLUE);
    $.gfx.effects(null);
    await frames();
    equal(pixel(5, 5), BLACK);
});

test('a texture is updated in place', async () => {
    const id = solid(20, RED);
    $('<sprite>', { src: id, x: 10, y: 10 });
    await frames();
    $.gfx.updateTexture(id, [0, 255, 0, 255, 0, 0, 255, 255], [3, 4, 2, 1]);
    await frames();
    equal([2, 3, 4, 5].map((x) => pixel(x, 4)), [RED, GREEN, BLUE, RED]);
    $.gfx.updateTexture(id, new Uint8Array(1600).fill(255));
    await frames();
    equal(count(WHITE), 400);
    throws(() => $.gfx.updateTexture(id, [0, 0, 0, 0], [20, 0, 1, 1]), RangeError, 'inside');
    throws(() => $.gfx.updateTexture(id, [0, 0, 0, 0]), TypeError, '1600 bytes');
});

test('loose pictures are the frames of an animation', async () => {
    const files = ['quarters.png', 'light-wall.png'];
    const node = $('<sprite>', { src: files, x: 100, y: 100 });
    const size = () => ({ w: node.w, h: node.h });
    equal(size(), $.gfx.textureSize(files[0]));
    node.animate({ speed: 60, loop: false });
    await frames(3);
    equal([node.frame(), size()], [1, $.gfx.textureSize(files[1])]);
    throws(() => node.sprite(['quarters.png', 'absent.png']), Error, 'absent.png');
    throws(() => node.sprite([]), Error, '1 to');
});
