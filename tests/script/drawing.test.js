import {
    BLACK, BLUE, equal, frames, GREEN, near, pixel, RED, square, test, throws, WHITE,
} from './harness.js';

const { draw } = $.gfx;

test('colours', () => {
    const reds = ['#f00', '#FF0000', '#ff0000ff', ' Red', 'rgb(255, 0, 0)', RED, 0xff0000ff | 0];
    equal(reds.map($.color), Array(7).fill(0xff0000ff));
    equal(['rgba(255,0,0,0.5)', [255, 0, 0, 128]].map($.color), [0x800000ff, 0x800000ff]);
    for (const bad of ['#12', 'rgb(1,2)', 'constructor', NaN, [1]]) {
        throws(() => $.color(bad), TypeError, '$.color');
    }
});

test('layers, clips and draws that show nothing', async () => {
    $.gfx.layer(2);
    draw.rect(10, 10, 20, 20, 'red');
    $.gfx.layer(1);
    $.gfx.clip(0, 0, 50, 50);
    draw.rect(0, 0, 99, 99, 'lime');
    $.gfx.clip();
    draw.rect(NaN, 0, 400, 400);
    draw.rect(0, 0, 400, 400, 'transparent');
    draw.sprite('quarters.png', 0, 0, 400, 400, { color: 0 });
    draw.sprite(987654, 0, 0, 400, 400);
    draw.line(0, 100, 50, 100, 'blue', 4);
    await frames();
    equal([pixel(10, 10), pixel(9, 9), pixel(50, 49), pixel(9, 101)], [RED, GREEN, BLACK, BLUE]);
});

test('a mask holds for every blend mode', async () => {
    $.world.color([200, 200, 200]);
    const disc = $('<circle>', { x: 100, y: 100, r: 30 });
    const shade = $('<rect>', { x: 100, y: 100, w: 99, h: 99, color: [128, 128, 128] }).mask(disc);
    for (const [blend, inside] of Object.entries({ multiply: 128, alpha: 128, add: 255 })) {
        shade.blend(blend);
        $.gfx.mask(() => engine.submitMesh(square(200, 0, 50, 0.5)),
            () => draw.rect(200, 0, 99, 99, 'red'), { outside: true });
        await frames();
        equal([pixel(100, 100)[0], pixel(60, 60)[0], pixel(220, 20)[1]], [inside, 200, 200]);
        equal(pixel(270, 70), RED);
    }
});

test('translucent drawing keeps a target opaque', async () => {
    $.world.color('white');
    const target = $.gfx.createTexture(8, 8);
    $.gfx.drawTo(target, () => draw.rect(0, 0, 8, 8, [255, 0, 0, 128]), { clear: 'blue' });
    near([...$.gfx.pixels(target).subarray(0, 4)], [128, 0, 127, 255], 1);
    const node = $('<sprite>', { src: target, x: 50, y: 50 });
    await frames();
    near(pixel(50, 50), [128, 0, 127], 1);
    equal(pixel(2, 2), WHITE);
    equal([$.gfx.freeTexture(target), $.gfx.freeTexture(target)], [true, false]);
    throws(() => node.sprite(target), RangeError, 'live texture');
    await frames();
    equal(pixel(50, 50), WHITE);
});

test('frames, regions, flips and animation', async () => {
    const node = $('<sprite>', { x: 50, y: 50 }).frames({ src: 'quarters.png', cols: 2, rows: 2 });
    equal(node.size(), { w: 8, h: 8 });
    let ends = 0;
    node.on('animEnd', () => ends++).animate({ from: 0, to: 2, speed: 30, loop: false });
    await frames(2);
    equal([pixel(50, 50), ends], [GREEN, 0]);
    await frames(9);
    equal([pixel(50, 50), ends, node.playing()], [BLUE, 1, false]);
    throws(() => node.animate({ to: 4 }), RangeError, '.animate');
    node.region(0, 0, 16, 8).flip(true);
    await frames();
    equal([pixel(45, 50), pixel(55, 50)], [GREEN, RED]);
});

test('order, the camera and the interface', async () => {
    const red = $('<rect>', { x: 100, y: 105, color: 'red' });
    const blue = $('<rect>', { x: 100, y: 100, color: 'blue' });
    const steps = [[() => {}, BLUE], [() => red.depth(1), RED], [() => blue.layer(1), BLUE],
        [() => (blue.layer(0), red.depth(-1), $.world.sort('y')), RED]];
    for (const [change, seen] of steps) {
        change();
        await frames();
        equal(pixel(100, 100), seen);
    }
    $.camera.follow(red, { smooth: 0, zoom: 2 });
    blue.appendTo($.ui);
    await frames();
    equal([pixel(230, 230), pixel(100, 100)], [RED, BLUE]);
    near($.camera.screenToWorld({ x: 220, y: 200 }), { x: 110, y: 105 });
});

test('text is where it is measured to be', async () => {
    const [w, h] = $.gfx.measureText('Жук', 40);
    const inked = () => {
        const xs = [];
        $.gfx.pixels().forEach((byte, i) => i % 4 === 0 && byte && xs.push((i / 4) % 400));
        return [Math.min(...xs), Math.max(...xs)];
    };
    $.gfx.text('Жук', 300, 10, { size: 40, align: 'right' });
    await frames();
    near(inked(), [300 - w, 300], 4);
    const node = $('<text>', { text: 'Жук', fontSize: 40, x: 200, y: 200 });
    equal(node.size(), { w, h });
    await frames();
    near(inked(), [200 - w / 2, 200 + w / 2], 4);
    throws(() => node.font('quarters.png'), Error, 'quarters.png');
});
