// $.light: find the three candles in the dark. WASD walks, the mouse aims and shoots, F5 turns the
// light off and F6 shows what you can see.
const PLAN = [
    '####################',
    '#.....#......#.....#',
    '#.@...#..c...#..g..#',
    '#.....#......#.....#',
    '#..........#....#..#',
    '#.....#....g.#.....#',
    '###.####..####..c..#',
    '#......#..#..#.....#',
    '#.#..#.#.....###.###',
    '#...g............g.#',
    '#.#..#.#..#..#..#..#',
    '#..c...#..#.g#.....#',
    '####################',
];
const WALL = 14, WALL_PIVOT = (8 + WALL) / (16 + WALL);
$.window.title('Crypt').size(480, 270).scaling('pixel');
$.world.sort('y');
$.light.map({ view: 'isometric', tile: [32, 16], walls: PLAN, wallHeight: WALL });

/** @param {number} w @param {number} h @param {(x: number, y: number) => number[] | null} paint */
const picture = (w, h, paint) => $.gfx.createTexture(w, h, Array.from({ length: w * h },
    (_, i) => paint(i % w, Math.floor(i / w)) ?? [0, 0, 0, 0]).flat());

/** A diamond, with two brick faces under it. @param {number} height @param {number} grey */
const block = (height, grey) => picture(32, 16 + height, (x, y) => {
    const below = y - 16 + Math.abs(x - 15.5) / 2 + 0.5;
    if (y + 0.5 < Math.abs(x - 15.5) / 2 || below > height) return null;
    const isMortar = below > -1 && (below + 1) % 5 < 1;
    const shade = (below <= 0 ? 1 : x < 16 ? 0.8 : 0.6) * (isMortar ? 0.75 : 1);
    const value = (grey + Math.random() * 14) * shade;
    return [value, value * 0.95, value * 0.85, 255];
});

/** A hooded figure. @param {number[]} cloth */
const figure = (cloth) => picture(12, 20, (x, y) => {
    const out = Math.abs(x - 5.5);
    if (y < 7 ? Math.hypot(out, y - 3.5) > 3.7 : out > 2 + y / 5) return null;
    const shade = y > 2 && y < 6 && out < 2 ? 0.25 : 1.1 - x / 24 - (x % 3) / 20;
    return [...cloth.map((value) => value * shade), 255];
});

const [floors, wall] = [[block(0, 105), block(0, 118)], block(WALL, 150)];
const [ghoul, pilgrim] = [figure([130, 140, 115]), figure([90, 150, 220])];
const CANDLES = ['#ff9030', '#40ff90', '#8070ff'];
PLAN.forEach((row, y) => [...row].forEach((letter, x) => {
    const at = $.light.toWorld(x + 0.5, y + 0.5);
    if (letter === '#') $('<sprite>', { ...at, src: wall, lit: 'cell', pivotY: WALL_PIVOT });
    else $('<sprite>', { ...at, src: floors[(x + y) % 2], lit: 'cell', layer: -1 });
    if (letter === '@') $('<sprite>', { ...at, id: 'hero', src: pilgrim, pivotY: 1 });
    if (letter === 'g') $('<sprite>', { ...at, class: 'ghoul', src: ghoul, pivotY: 1 });
    if (letter === 'c') {
        $('<rect>', { ...at, class: 'candle', w: 3, h: 7, pivotY: 1 })
            .lamp({ color: CANDLES.pop(), radius: 5, strength: 0.8, flicker: 0.3 });
    }
}));
const hero = $('#hero').viewer({ radius: 8 });
const score = $('<text>', { x: 240, y: 14, fontSize: 12 }).appendTo($.ui);
$('.ghoul').threat({ eyes: 'red' });
$.camera.follow(hero);

/** @param {Diorama.Point} point */
function isWall(point) {
    const { x, y } = $.light.toCell(point);
    return PLAN[Math.floor(y)][Math.floor(x)] === '#';
}

/** Slides along walls. @param {Diorama.Selection} node @param {number} dx @param {number} dy */
function walk(node, dx, dy) {
    for (const along of [1, -1]) {
        const x = dx / 2 + along * dy, y = along * x / 2;
        const ahead = { x: node.x + x + Math.sign(x) * 4, y: node.y + y + Math.sign(y) * 2 };
        if (!isWall(ahead)) node.move(x, y);
    }
}

/** @type {(Diorama.Point & {from: Diorama.Point, facing: number})[]} */
let bullets = [];

/** False once it has hit something. @param {typeof bullets[0]} bullet */
function fly(bullet) {
    const { facing } = bullet;
    bullet.x += Math.cos(facing) * 6;
    bullet.y += Math.sin(facing) * 6;
    $.light.tracer(bullet.from, bullet, { height: 10 });
    const struck = $('.ghoul').filter((_, it) => it.distanceTo(bullet) < 8);
    if (!struck.length && !isWall(bullet)) return true;
    $.light.spark(struck.length ? 'kill' : 'wall', bullet, { facing, height: 10 });
    struck.remove();
    return false;
}

$.update((dt) => {
    const { x, y } = $.input.vec('both');
    const facing = $.input.mouse().x ? hero.angleTo($.input.mouseWorld()) : 0.8;
    walk(hero.viewer({ facing }), x * 70 * dt, y * 35 * dt);
    if ($.input.mousePressed()) {
        bullets.push({ ...hero.pos(), from: hero.pos(), facing });
        $.light.muzzle(hero, { facing, height: 10 });
    }
    bullets = bullets.filter(fly);
    $('.ghoul').each((_, it) => {
        const way = it.angleTo(hero), step = $.light.lineOfSight(it, hero) ? 30 * dt : 0;
        walk(it, Math.cos(way) * step, Math.sin(way) * step);
        if (it.distanceTo(hero) > 6) return;
        $.light.kick(8).forget();
        hero.at($.light.toWorld(2.5, 2.5));
    });
    $('.candle').filter((_, it) => it.distanceTo(hero) < 10)
        .removeClass('candle').lamp({ radius: 9 });
    const left = $('.candle').length;
    score.text(left ? `Candles to find: ${left}` : 'The crypt is lit');
    if ($.input.pressed('f5')) $.light.look({ enabled: !$.light.look().enabled });
    if ($.input.pressed('f6')) $.light.look({ sightDiscs: !$.light.look().sightDiscs });
});
