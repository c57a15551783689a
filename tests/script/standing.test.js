// Order from footprints, elevation, keeping a node in view, and light among shapes.
import { BLACK, BLUE, equal, frames, GREEN, near, pixel, RED, test, throws, WHITE }
    from './harness.js';

const PLAIN = { ...$.light.look(), fadeRate: 0, vignette: 0, grain: 0, heartbeat: 0 };
const figure = (x, y, more) =>
    $('<rect>', { x, y, w: 20, h: 60, pivotY: 1, color: 'red', ...more });
const flat = (w, h, rgba) => $.gfx.createTexture(w, h, Array(w * h).fill(rgba).flat());

/** A white picture that stands on the line from (100, 200) to (300, 300). */
function wall() {
    $.world.sort('depth');
    return $('<rect>', { x: 200, y: 250, w: 200, h: 200, pivotY: 0.75 })
        .footprint([[-100, -50], [100, 50], [100, 46], [-100, -54]]);
}

/** Two rooms, with cells 40 wide, and a viewer in the left one. */
function rooms() {
    $.world.sort('depth');
    $.light.look(PLAIN).map({ view: 'top', tile: [40, 40], walls: Array(10).fill('.....#....') })
        .forget();
    return $('<group>', { x: 100, y: 100, viewer: { radius: 20 } });
}

test('a figure is before or behind a footprint by the side that its foot is on', async () => {
    const long = wall();
    figure(120, 225);
    figure(280, 275);
    await frames();
    equal([pixel(120, 200), pixel(280, 250)], [RED, WHITE]);
    equal($.gfx.depthAt(150, 150) > $.gfx.depthAt(250, 150), true);
    long.footprint(null);
    await frames();
    equal([pixel(120, 200), pixel(280, 250)], [WHITE, RED]);
    throws(() => long.footprint([[0, 0]]), Error, 'footprint');
});

/** A white wall from (100, 200) to (300, 300), with piers at its ends and the rest in the air. */
function arch() {
    $.world.sort('depth');
    const pier = (x) => [[0, 10], [40, 30], [40, 10], [0, -10]].map(([a, b]) => [x + a, x / 2 + b]);
    return $('<rect>', { x: 200, y: 250, w: 200, h: 200, pivotY: 0.75 })
        .footprint([pier(-100), pier(60)]);
}

for (const flipX of [false, true]) {
    test(`a figure in an arch is between its piers, flipped: ${flipX}`, async () => {
        arch().flip(flipX);
        const hero = figure(200, 250, { w: 160 });
        const sides = () => (flipX ? [270, 130] : [130, 270]).map((x) => pixel(x, 220));
        await frames();
        equal(sides(), [RED, WHITE]);
        hero.silhouette('blue');
        await frames();
        equal(sides(), [RED, BLUE]);
        hero.silhouette(false).at(200, 263);
        await frames(2);
        equal(sides(), [RED, RED]);
        hero.at(200, 237);
        await frames(2);
        equal(sides(), [WHITE, WHITE]);
    });
}

test('a figure whose foot strays into a solid wall is not cut', async () => {
    wall();
    figure(200, 249, { w: 160 });
    await frames();
    equal([pixel(130, 220), pixel(270, 220)], [RED, RED]);
});

test('a footprint casts a shadow and blocks sight, while its node is there', async () => {
    const eye = rooms(), behind = { x: 100, y: 340 };
    $('<rect>', { x: 100, y: 200, w: 200, h: 400, lit: 'ground', layer: -1 });
    const door = $('<group>', { x: 100, y: 200 }).footprint([[-40, 0], [40, 0], [40, 4], [-40, 4]]);
    const isSeen = () => $.light.lineOfSight(eye, behind);
    equal(isSeen(), false);
    await frames();
    equal([pixel(100, 180), pixel(100, 340)], [WHITE, BLACK]);
    const changes = [(on) => door.visible(!on), (on) => door.seeThrough(on), (on) => door.lamp(on),
        (on) => door.at(on ? 150 : 100, 200), (on) => door.scale(on ? 0.1 : 1).at(110, 200)];
    for (const change of changes) {
        change(true);
        equal(isSeen(), true);
        change(false);
        equal(isSeen(), false);
    }
    door.remove();
    await frames();
    equal([isSeen(), pixel(100, 340)], [true, WHITE]);
    $.light.map(null);
});

test('elevation lifts a picture and keeps its order, and a shadow stays down', async () => {
    $.world.sort('depth');
    figure(200, 190, { color: 'lime', w: 60, h: 150 });
    const jumper = figure(200, 200).elevation(80)
        .append($('<rect>', { w: 100, h: 40, color: 'blue', ground: true }));
    await frames();
    equal([pixel(200, 90), pixel(200, 185), pixel(160, 185), jumper.y], [RED, GREEN, BLUE, 200]);
});

test('a figure passes under a layer that has an elevation, or over it', async () => {
    $.world.sort('depth');
    const map = $('<tilemap>', { src: 'bridge.tmx', x: 100, y: 200, scale: 8 });
    const { x, y } = map.cellPos(0, 0);
    const hero = figure(x + 16, y + 4, { h: 70, color: 'white' });
    await frames();
    equal([pixel(x + 16, y - 20), pixel(x + 16, y - 60)], [WHITE, GREEN]);
    hero.at(x + 16, y - 8).elevation(80);
    await frames();
    equal(pixel(x + 16, y - 95), WHITE);
});

test('a silhouette shows only where a node is hidden', async () => {
    wall();
    const hero = figure(280, 130).silhouette('blue');
    await frames();
    equal([pixel(280, 90), pixel(280, 120), pixel(250, 120)], [RED, BLUE, WHITE]);
    hero.silhouette(false);
    await frames();
    equal([pixel(280, 120), hero.silhouette()], [WHITE, null]);
});

test('a cutaway opens what is in front, and only round its node', async () => {
    wall();
    const hero = figure(250, 240).cutaway({ radius: 60 });
    await frames();
    equal([pixel(250, 210), pixel(230, 210), pixel(120, 210)], [RED, BLACK, WHITE]);
    hero.at(150, 260);
    await frames(30);
    equal([pixel(150, 230), pixel(170, 230)], [RED, WHITE]);
    throws(() => hero.cutaway({ raduis: 1 }), Error, 'raduis');
});

test('a normal map brightens the side that faces a lamp', async () => {
    rooms().remove();
    $.light.reveal().look({ fog: false, memoryLevel: 0.1 });
    const lamp = $('<group>', { x: 20, y: 200, lamp: { radius: 6, strength: 0.6 } });
    const [left, right] = [30, 225].map((red, i) => $('<sprite>', {
        src: flat(8, 8, [200, 200, 200, 255]), x: 100, y: 195 + i * 10,
    }).normals(flat(8, 8, [red, 128, 210, 255])));
    const lead = () => pixel(100, left.y)[0] - pixel(100, right.y)[0];
    await frames();
    equal(lead() > 30, true);
    lamp.x = 180;
    await frames();
    equal(lead() < -30, true);
    throws(() => left.normals(flat(4, 4, [0, 0, 0, 255])), Error, '8');
});

test('a nearer wall hides a glow, and the unexplored dark hides particles', async () => {
    rooms();
    for (const x of [60, 340]) {
        $('<particles>', { x, y: 40, rate: 600, speed: 0, sizes: [20], blend: 'add' });
    }
    figure(100, 300, { w: 60, h: 100, color: 'black' });
    const glow = $('<glow>', { x: 100, y: 250, w: 40, h: 40 });
    await frames(3);
    equal([pixel(60, 40), pixel(340, 40), pixel(100, 250)], [WHITE, BLACK, BLACK]);
    glow.at(100, 320).elevation(70);
    await frames();
    equal(pixel(100, 250)[0] > 100, true);
});

test('a threat that leans is lit where it stands', async () => {
    rooms();
    figure(180, 390, { h: 120, angle: 0.1, threat: true });
    await frames();
    equal(pixel(183, 360)[0] > 100, true);
});

test('what was explored outlasts another call of map, and comes back from a save', async () => {
    rooms();
    await frames();
    $('group').remove();
    const saved = $.light.explored(), seen = () => [2, 8].map((x) => $.light.cell(x, 2).seen);
    $.light.map({ view: 'top', tile: [40, 40], walls: Array(10).fill('..........') });
    equal(seen(), [true, false]);
    $.light.forget();
    equal(seen(), [false, false]);
    $.light.explored(saved);
    equal(seen(), [true, false]);
    throws(() => $.light.explored(saved.slice(0, -8)), Error, 'damaged');
    $.light.map({ cols: 3, rows: 3 });
    throws(() => $.light.explored(saved), Error, '10x10');
});

test('a map and a look end with their scene', async () => {
    $.light.map(null).look(PLAIN);
    figure(300, 200);
    $.scene.add('dark', { enter: () => rooms() && $.light.look({ memoryLevel: 0.5 }) });
    $.scene.push('dark');
    await frames(2);
    equal(pixel(300, 170), BLACK);
    $.scene.pop();
    await frames(2);
    equal(pixel(300, 170), RED);
    near($.light.look().memoryLevel, PLAIN.memoryLevel);
});

for (const src of ['staggered.tmx', 'hexagonal.tmx']) {
    test(`a solid cell of ${src} casts its own shadow`, async () => {
        const map = $('<tilemap>', { src, solid: 'walls', scale: 3 }), post = map.cellPos(3, 5);
        const [eye, behind, beside] = [[-90, 0], [90, 0], [90, 70]]
            .map(([x, y]) => ({ x: post.x + x, y: post.y + y }));
        $('<rect>', { x: 200, y: 200, w: 400, h: 400, lit: 'ground', layer: 1 });
        $.light.map(map).look({ ...PLAIN, softness: 0 });
        $('<group>', { ...eye, viewer: { radius: 30 } });
        await frames();
        equal([behind, beside].map((at) => $.light.lineOfSight(eye, at)), [false, true]);
        equal([behind, beside].map((at) => pixel(Math.round(at.x), Math.round(at.y))),
            [BLACK, WHITE]);
        $.light.map(null);
    });
}

for (const [what, attributes, hides] of [['an expanse', { layers: ['floor'] }, false],
    ['a solid expanse', { layers: ['floor'], solid: true }, true],
    ['a row', { layers: ['wall'] }, true]]) {
    test(`${what} of thick blocks ${hides ? 'stands' : 'is a floor'}`, async () => {
        $.world.sort('depth');
        const { x, y } = $('<tilemap>', { src: 'blocks.tmx', ...attributes }).cellPos(1, 1);
        const hero = figure(x, y, { w: 4, h: 4 });
        await frames();
        equal($.gfx.pick(x - 1, y - 1).is(hero), !hides);
    });
}
