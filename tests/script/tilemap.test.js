import { BLACK, BLUE, equal, frames, GREEN, near, pixel, RED, test, throws } from './harness.js';

const tiles = { src: 'quarters.png', tile: 8 };

test('a map that is loaded again is as its file has it', () => {
    const load = (options) => $('<tilemap>', { src: 'yard.tmx', ...options });
    const look = (map) => {
        const { cols, rows } = map.mapInfo();
        const cells = Array.from({ length: cols * rows },
            (_, i) => [i % cols, Math.floor(i / cols)]);
        return [map.pos(), map.collisions(), map.mapInfo(),
            cells.map(([x, y]) => [map.tileAt(x, y), map.solidAt(x, y)])];
    };
    const first = load(), fresh = look(first);
    equal(fresh[3].length > 1, true);
    first.remove();
    for (const change of [(map) => map.at(9, 9), (map) => map.fill(2), (map) => map.clearTiles(),
        (map) => map.collisions(false), (map) => map.showLayer(0, false),
        (map) => (map.remove(), load({ solid: true })), (map) => (load().remove(), map)]) {
        change(load()).remove();
        const again = load();
        equal(look(again), fresh);
        again.remove();
    }
});

test('rows of any letters and numbers are read alike', () => {
    const row = (data, legend) => {
        const map = $('<tilemap>', { data: [data], legend });
        const tiles = [0, 1, 2].map((x) => map.tileAt(x, 0));
        map.remove();
        return tiles;
    };
    equal([row('#.7', { '#': 2 }), row('█.7', { '█': 2 }), row('7#1', { 7: 2, '#': null, 1: 7 }),
        row([2, -1, 7]), row([2, null, 7]), row(Int16Array.of(2, 0, 7))], Array(6).fill([2, 0, 7]));
    throws(() => row('..#', { '#': 'wall' }), TypeError, 'cell (2, 0)');
    throws(() => row([1, 1.5, 1]), RangeError, 'cell (1, 0)');
});

test('text, rows and a flat list make the same map', async () => {
    const makers = [
        () => $.tilemap.fromASCII(['r.g', 'b'], { r: 1, g: 2, b: 3 }, tiles),
        () => $.tilemap.fromASCII('\r\n1 2\r\n3\r\n  ', {}, tiles),
        () => $('<tilemap>', { ...tiles, data: [[1, -1, 2], [3]] }),
        () => $('<tilemap>', { ...tiles, cols: 2, mapW: 3, data: new Uint8Array([1, 0, 2, 3]) }),
    ];
    for (const make of makers) {
        const map = make();
        await frames();
        equal([map.pos(), map.w, map.h], [{ x: 12, y: 8 }, 24, 16]);
        equal([pixel(0, 0), pixel(8, 0), pixel(23, 7), pixel(7, 15)], [RED, BLACK, GREEN, BLUE]);
        map.remove();
    }
});

test('tiles change at once, and the map moves and scales as a node', async () => {
    const map = $('<tilemap>', { ...tiles, mapW: 4, mapH: 2, layers: [{}, { name: 'top' }] });
    map.fill(1).setTile(3, 1, 2, 'top').setTile(-1, 9, 2).at(100, 100).scale(2);
    await frames();
    equal([map.tileAt(3, 1), map.tileAt(3, 1, 1), map.tileAt(4, 1)], [1, 2, 0]);
    equal([pixel(67, 84), pixel(68, 84), pixel(131, 115)], [BLACK, RED, GREEN]);
    equal([map.cellAt(131, 115), map.cellPos(0, 0)], [{ x: 3, y: 1 }, { x: 76, y: 92 }]);
    equal([map.clearTiles('top').tileAt(0, 0), map.clearTiles().tileAt(0, 0)], [1, 0]);
    throws(() => map.setTile(0, 0, 5), RangeError, 'tile 5 is not in the tileset');
    throws(() => map.tileAt(0, 0, 'roof'), RangeError, 'is not a layer');
    throws(() => $('<rect>').fill(1), TypeError, 'not a <tilemap>');
    equal(map.cellAt({ y: 0, get x() { return map.remove().length; } }), undefined);
    throws(() => $.tilemap.fromASCII(['1'], {}, { solid: () => $('tilemap').remove() }), TypeError);
});

test('with no picture, each tile has a colour of its own', async () => {
    $.tilemap.fromASCII(['12']);
    await frames();
    equal(new Set([0, 32, 64].map((x) => String(pixel(x, 31)))).size, 3);
});

test('solid takes a flag, tiles, layers or a test', () => {
    const row = (solid) => {
        const map = $('<tilemap>', { src: 'yard.tmx', solid });
        return [0, 1, 2].map((x) => map.solidAt(x, 0));
    };
    equal(row(undefined), [null, null, 'oneWay']);
    equal(row(false), [null, null, null]);
    equal(row(true), ['solid', 'solid', 'oneWay']);
    equal(row([3]), ['solid', null, 'oneWay']);
    equal(row('Upper'), ['solid', null, 'oneWay']);
    equal(row((tile, info) => tile === 1 && info.w === 8), ['solid', 'solid', 'oneWay']);
    const last = $('tilemap').last().collisions(false);
    equal([last.collisions(), last.solidAt(0, 0)], [false, null]);
});

test('a Tiled map gives its layers, properties and objects', async () => {
    const map = $('<tilemap>', { src: 'yard.tmx' });
    await frames();
    equal([pixel(0, 0), pixel(16, 0), pixel(100, 8), map.tileAt(2, 0)], [BLUE, GREEN, GREEN, 2]);
    equal(Object.entries(map.mapInfo().properties), [['music', 'calm'], ['__proto__', 'x']]);
    equal(map.tileInfo(2).class, 'grass');
    near(map.objects('door')[0], { x: 98, y: 9, w: 10, h: 20, angle: Math.PI / 2 });
    equal(map.objects('door')[0].properties, { locked: true });
    equal(map.move(0, 10).objects('route')[0].points[1], { x: 106, y: 18 });

    const [{ x, y, tile }] = map.showLayer('Upper', false).showLayer('Things', false)
        .objects('grass');
    $('<sprite>', { x, y: y + 50 }).showTile(map, tile);
    await frames();
    equal([pixel(0, 10), pixel(100, 18), pixel(100, 68)], [RED, BLACK, GREEN]);
    map.remove();
    $('<tilemap>', { src: 'yard.tmx', layers: ['Upper'] });
    await frames();
    equal([pixel(0, 0), pixel(16, 0)], [BLUE, BLACK]);
});

test("a map outside the game's folder, or too large, is refused and leaves no node", () => {
    throws(() => $('<tilemap>', { src: '../../examples/tilemap/garden.tmx' }), Error, 'folder');
    throws(() => $('<tilemap>', { mapW: 65536, mapH: 32768 }), RangeError, 'number of cells');
    equal($('*').length, 0);
});
