import { equal, frames, near, test as plainTest, throws } from './harness.js';

const test = (name, body) => plainTest(name, async () => {
    await body();
    $.world.gravity(0, 0).bounds(null);
    $.off();
});
const level = (rows) => $.tilemap.fromASCII(rows, { '#': 1 }, { tile: 16, solid: true });

function record(node, ...names) {
    const log = [];
    for (const name of names) node.on(name, (e) => log.push(`${name} ${e.data.other.tag}`));
    return log;
}

test('a player falls, lands exactly, jumps and runs into a wall', async () => {
    $.world.gravity(0, 2000);
    const map = level(['.......#', '.......#', '.......#', '.......#', '########']);
    const hero = $('<player>', { x: 20, y: 0, w: 12, h: 20 });
    const normals = [];
    hero.on('collide', (e) => normals.push([e.data.other === map, e.data.normal]));
    await frames(30);
    equal([hero.y, hero.vy, hero.onFloor(), hero.onWall()], [54, 0, true, false]);
    hero.velocity(300, 0);
    await frames(30);
    equal([hero.pos(), hero.vx], [{ x: 106, y: 54 }, 0]);
    equal(normals, [[true, { x: 0, y: -1 }], [true, { x: -1, y: 0 }]]);
    hero.jump(400);
    await frames(5);
    equal([hero.onFloor(), hero.y < 40], [false, true]);
});

test('the tags have their bodies and defaults, and a picture replaces their looks', () => {
    const tags = ['player', 'enemy', 'npc', 'bullet', 'pickup', 'wall', 'trigger', 'rect'];
    equal(tags.map((tag) => $(`<${tag}>`).body()),
        ['dynamic', 'dynamic', 'dynamic', 'dynamic', 'static', 'static', 'static', null]);
    equal([$('enemy').attr('hp'), $('player:alive').length, $('pickup').attr('sensor')],
        [30, 1, true]);
    const drawn = $('<player>', { src: 'quarters.png' });
    equal([drawn.w, drawn.color()], [16, $.color('white')]);
    equal(drawn.collision(6, 8, 0, 4).collision(), { w: 6, h: 8, x: 0, y: 4 });
    equal(drawn.body(null).body(), null);
});

test('a fast bullet hits the nearest thing only, and never tunnels', async () => {
    $('<wall>', { x: 300, y: 0, w: 1, h: 100 });
    $('<enemy>', { x: 200, y: 0, id: 'far' });
    $('<enemy>', { x: 100, y: 0, id: 'near' });
    const hits = [];
    $('<bullet>', { vx: 1e6 }).on('collide', (e) => (hits.push(e.source.id), e.self.remove()));
    const piercing = $('<bullet>', { vx: 1e6 });
    const log = record(piercing, 'collide');
    await frames(2);
    equal([hits, piercing.x], [['near'], 295.5]);
    equal(log, ['collide enemy', 'collide enemy', 'collide wall']);
});

test('a trigger tells both sides of entering and leaving, once', async () => {
    const zone = $('<trigger>', { x: 100, y: 0 });
    const hero = $('<player>', { vx: 600 });
    const logs = [zone, hero].map((node) => record(node, 'enter', 'leave', 'collide'));
    await frames(10);
    equal([hero.overlaps(zone), hero.overlapping('*').tag], [true, 'trigger']);
    await frames(10);
    equal(logs, [['enter player', 'leave player'], ['enter trigger', 'leave trigger']]);
    equal(hero.overlaps('*'), false);
});

test('move and moveTowards stop at walls, but at goes through', async () => {
    $('<wall>', { x: 100, y: 0, w: 2, h: 500 });
    const foe = $('<enemy>').move(150, 0).move(150, 30);
    await frames();
    near(foe.pos(), { x: 85, y: 30 });
    foe.moveTowards({ x: 900, y: 30 }, 30000);
    await frames();
    equal([foe.x, foe.overlaps('wall')], [85, true]);
    foe.move(5, 0).at(120, 0);
    await frames();
    equal(foe.pos(), { x: 120, y: 0 });
});

test('a one-way platform is jumped through, carries its rider and is dropped through', async () => {
    $.world.gravity(0, 2000).bounds(0, 0, 400, 400);
    const lift = $('<wall>', { x: 100, y: 320, w: 80, h: 8, oneWay: true });
    const hero = $('<player>', { x: 100, y: 380 }).jump();
    await frames(50);
    equal([hero.y, hero.onFloor()], [296, true]);
    lift.body('kinematic').velocity(60, -60);
    await frames(30);
    near(hero.pos(), { x: 130, y: 266 });
    hero.dropThrough();
    await frames(40);
    equal(hero.y, 380);
});

test('groups pass through each other, and bounce keeps its share', async () => {
    $.world.bounds(0, 0, 200, 200);
    $('<wall>', { x: 100, y: 50, body: { group: 'glass' } });
    const ball = $('<circle>', { x: 20, y: 50, r: 5, vx: 600 })
        .body('dynamic', { ignores: 'glass', bounce: 0.5 });
    await frames(20);
    equal([ball.vx, ball.x > 150], [-300, true]);
});

test('a ray gives the first thing that it may hit', () => {
    const map = level(['......#']);
    const [hero, foe] = [$('<player>', { x: 10, y: 8 }), $('<enemy>', { x: 60, y: 8 })];
    const hit = $.world.raycast(hero, { x: 210, y: 8 });
    equal([hit.node === foe, hit.point, hit.normal, hit.distance, hit.fraction, hit.cell],
        [true, { x: 46, y: 8 }, { x: -1, y: 0 }, 36, 0.18, null]);
    equal($.world.raycast(10, 8, 210, 8, { ignore: 'enemy' }).cell, { x: 6, y: 0 });
    equal($.world.raycast('player', [210, 8], { only: map }).x, 96);
    foe.at(60, 100);
    equal([$.world.raycast(hero, [90, 8]), $.world.raycast(hero, '#nobody')], [null, null]);
});

test('a hit is a plain object, whatever is done with it', () => {
    level(['......#']);
    const cast = () => $.world.raycast(10, 8, 210, 8);
    const { node, ...rest } = cast();
    equal(JSON.stringify(rest), '{"x":96,"y":8,"point":{"x":96,"y":8},"normal":{"x":-1,"y":0},' +
        '"distance":86,"fraction":0.43,"cell":{"x":6,"y":0}}');
    const hit = cast();
    hit.point.x = 1;
    hit.normal = hit;
    delete hit.cell;
    equal([hit.point.x, hit.normal === hit, 'cell' in hit, cast().point.x], [1, true, false, 96]);
    equal([Object.freeze(cast()).cell.x, hit.constructor === Object, node.tag],
        [6, true, 'tilemap']);
    const saved = cast();
    delete saved.node;
    equal($.store.set('hit', saved).has('hit'), true);
    $.store.remove('hit');
});

test('long lists that are asked about again follow their changes', () => {
    const foes = Array.from({ length: 100 }, (_, i) => $('<enemy>', { x: 50 + i * 40, y: 0 }));
    const [all, hero] = [$('enemy').addClass('well'), $('<rect>', { x: 50, y: 0, w: 4, h: 4 })];
    const first = (options) => $.world.raycast(0, 0, 9000, 0, options)?.node;
    for (let round = 0; round < 3; round++) {
        equal([first({ ignore: 'enemy' }), first({ ignore: all })], [undefined, undefined]);
        equal(hero.overlapping('enemy') === foes[0] && hero.overlapping(all) === foes[0], true);
    }
    for (let i = 1; i < 20; i++) {
        foes[i - 1].addClass('dead').removeClass('well');
        equal(first({ ignore: '.dead' }) === foes[i], true);
        equal(first({ only: '.well' }) === foes[i], true);
        equal(hero.at(foes[i].pos()).overlapping('.well') === foes[i], true);
        equal(hero.overlaps(all.not(foes[i])), false);
    }
    const late = $('<enemy>', { x: 8000, y: 0 });
    equal([first({ ignore: all }) === late, first({ ignore: 'enemy' })], [true, undefined]);
});

test('a path goes round tiles and walls, and follows their changes', () => {
    const map = level(['.#.', '.#.', '...']);
    const cells = () => $.path.find([8, 8], [40, 8])
        ?.map((p) => Object.values(map.cellAt(p)).join(''));
    equal(cells(), ['00', '01', '02', '12', '22', '21', '20']);
    const door = $('<wall>', { x: 24, y: 40, w: 4, h: 16 });
    equal(cells(), undefined);
    map.setTile(1, 0, 0);
    equal(cells(), ['00', '10', '20']);
    map.remove();
    equal($.path.find([-40, 40], [90, 40], { cell: 8, smooth: true }).length > 2, true);
    door.remove();
    equal($.path.find([-40, 40], [90, 40], { smooth: true }),
        [{ x: -40, y: 40 }, { x: 90, y: 40 }]);
});

test('bad arguments are named', () => {
    const node = $('<rect>');
    throws(() => node.body('soft'), RangeError, "'dynamic'");
    throws(() => node.body({ bouncy: 1 }), RangeError, "'bounce'");
    throws(() => node.body({ bounce: 2 }), RangeError, 'bounce must be from 0 to 1');
    throws(() => node.collision('4'), TypeError, '.collision: w');
    throws(() => node.controls('mouse'), RangeError, 'the scheme');
    throws(() => $.world.gravity(0, NaN), RangeError, 'y');
    throws(() => $.world.raycast(0, 0, 1), TypeError, 'y must be a number');
    throws(() => $.path.find([0, 0], [1e9, 1e9]), RangeError, 'at most 16777216');
    throws(() => $.path.find([0, 0], [1, 1], { map: node }), TypeError, '<tilemap>');
});
