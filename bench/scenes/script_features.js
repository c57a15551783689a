// The loops of script_features.c. Each makes `n` of what it needs, and gives the work of one tick.
const [WIDTH, HEIGHT] = [1280, 720];
const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const repeat = (count, work) => () => {
    for (let i = 0; i < count; i++) work(i);
};
const spot = (i) => ({ x: (i * 7919) % WIDTH, y: (i * 613) % HEIGHT });
const rect = (i, more = {}) => $('<rect>', { ...spot(i), w: 8, h: 8, ...more });
const rects = (n, more = {}) => many(n, (i) => rect(i, more));
const slime = (i, more = {}) => $('<sprite>', { src: 'slime.json', ...spot(i), ...more });
const nothing = () => {};
const idle = () => nothing;
const tick = () => $.time.frame();
const words = (i) => `The quick brown fox ${i} jumps over the lazy dog`;
const crowd = (n) =>
    many(n, (i) => rect(i, { id: `n${i}`, class: i % 100 ? 'foe' : 'boss', hp: i }));

function grid(cells, more = {}) {
    const side = Math.round(Math.sqrt(cells));
    const data = many(side, (y) => many(side, (x) => +((x * 7 + y * 13) % 23 === 0)));
    return { side, map: $('<tilemap>', { data, tile: 16, solid: true, ...more }) };
}

function edit({ side, map }, count) {
    return repeat(count, (i) => map.setTile((i * 37 + tick()) % side, (i * 11) % side, tick() % 2));
}

function list(n, make) {
    const scroll = $('<ui.scroll>', { anchor: 'center', w: 400, h: 600 });
    return many(n, (i) => make(i).appendTo(scroll));
}
const button = (i) => $('<ui.button>', { text: `Item ${i}` });

function keepers(n, size, more = {}) {
    const common = { src: 'keeper.r2d4', w: size, h: size };
    return many(n, (i) => $('<real2d>', { ...common, ...spot(i), ...more }).real2dYaw(i));
}

const selectors = {
    'select-id': (n) => (crowd(n), repeat(n, (i) => $(`#n${i}`))),
    'select-rare': (n) => (crowd(n), repeat(100, () => $('.boss'))),
    'select-one': (n) => (crowd(n), rect(0, { class: 'hero' }), repeat(n, () => $('.hero'))),
    'select-tag': (n) => (crowd(n), $('<player>'), repeat(n, () => $('player'))),
    'select-attribute': (n) => (crowd(n), repeat(10, () => $('.foe[hp>50]'))),
    'select-is': (n, all = crowd(n)) => repeat(n, (i) => all[i].is('.boss')),
    'select-filter': (n, all = $(crowd(n))) => () => all.filter('.foe').not(all.filter('[hp<500]')),
    'select-children'(n, groups = many(n, () => $('<group>'))) {
        groups.forEach((group) => rects(3, { class: 'part' }).forEach((it) => it.appendTo(group)));
        return repeat(n, (i) => groups[i].find('.part').parent().children());
    },
    classes: (n, all = crowd(n)) => repeat(n, (i) => all[i].addClass('hurt').removeClass('hurt')),
    data: (n, all = rects(n)) => repeat(n, (i) => all[i].data('seen', i).attr('state', 'calm')),
    reparent: (n, all = rects(n), homes = many(2, () => $('<group>'))) =>
        repeat(n, (i) => all[i].appendTo(homes[tick() % 2])),
    churn: (n, all = crowd(n)) => repeat(n / 10, (i) => {
        const at = (i * 10 + tick()) % n;
        all[at].remove();
        all[at] = rect(i, { class: 'foe', id: `n${at}` });
    }),
    handlers: (n, all = rects(n)) =>
        repeat(n, (i) => all[i].on('hit', nothing).off('hit', nothing)),
    'handlers-off': (n, all = many(n, () => () => {})) => () => {
        all.forEach((handler) => $.on('ping', handler));
        all.forEach((handler) => $.off('ping', handler));
    },
};

const time = {
    tweens: (n) => idle(rects(n).forEach((it) => it.tween({ x: 0, alpha: 0.5 }, 1e6, 'easeInOut'))),
    'tween-promises': (n, all = rects(n)) => repeat(n, (i) => all[i].moveTo(i, tick(), 1)),
    'tween-clear': (n, all = rects(n)) =>
        repeat(n, (i) => all[i].clearTweens().tween({ x: i }, 500)),
    flashes: (n, all = many(n, slime)) => repeat(n, (i) => all[i].flash('red', 90).shake(2, 90)),
    timers: (n) => idle(many(n, () => $.time.every(16, nothing))),
    'timer-cancel': (n) => () => many(n, (i) => $.time.after(500 + i, nothing)).forEach(
        (id) => $.time.cancel(id)),
    waits: (n) => idle(many(n, async () => {
        for (;;) await $.time.wait(10);
    })),
    sequences: (n) => repeat(n, () => $.sequence([1, nothing])),
    'scene-restart'(n) {
        $.scene.add('level', () => rects(n).forEach((it) => {
            it.on('hit', nothing).tween({ x: 0 }, 5000);
            $.time.after(5000, nothing);
        })).load('level');
        return () => $.scene.restart();
    },
    'scene-push'(n) {
        $.scene.add('level', () => rects(n).forEach((it) => {
            it.tween({ x: 0 }, 1e6);
            $.time.wait(1e6);
        })).add('pause', () => button(0)).load('level');
        return () => (tick() % 2 ? $.scene.push('pause') : $.scene.pop());
    },
};

const widgetsAndText = {
    'widgets-still': (n) => idle(list(n, button)),
    'widgets-change': (n, all = list(n, button)) => () => all[0].text(`Item ${tick()}`),
    'widgets-focus': (n) => (list(n, button)[0].focus(), () => $.ui.send('down')),
    'widgets-make': (n) => () => ($('ui.scroll').remove(), list(n, button)),
    'health-bars'(n, all = rects(n)) {
        const bars = all.map((it) => $('<ui.bar>', { w: 24, h: 4, y: -8 }).appendTo(it));
        return repeat(n, (i) => bars[i].value(((i + tick()) % 100) / 100));
    },
    clickable: (n) => idle(rects(n).forEach((it) => it.on('click', nothing))),
    'text-still': (n) => idle(many(n, (i) => $('<text>', { ...spot(i), text: `Foe ${i}` }))),
    'text-change': (n, all = many(n, (i) => $('<text>', spot(i)))) =>
        repeat(n, (i) => all[i].text(`${i * 1000 + tick()}`)),
    'text-calls': (n) => repeat(n, (i) => $.gfx.text(`Foe ${i}`, spot(i).x, spot(i).y)),
    'text-measure': (n) => repeat(n, (i) => $.gfx.measureText(words(i + n * tick()), 16)),
    'text-wrap': (n, body = many(n, words).join(' '), node = $('<text>', { wrap: 600 })) =>
        () => node.text(`${tick()} ${body}`),
    'text-markup': (n, node = $('<text>', { wrap: 600 })) =>
        () => node.markup(`${tick()} ${'[b]Bold[/b] and [color=red]red[/color] too. '.repeat(n)}`),
    'text-outline': (n) => idle(many(n, (i) =>
        $('<text>', { ...spot(i), text: `-${i}`, outline: 2, alpha: 0.5 }))),
};

const pictures = {
    animations: (n) => idle(many(n, (i) => slime(i, { play: 'idle' }))),
    'sheet-play': (n, all = many(n, slime)) =>
        repeat(n, (i) => all[i].play((i + tick()) % 2 ? 'idle' : 'hop')),
    'sheet-make': (n) => () => ($('sprite').remove(), many(n, slime)),
    'effects-outline': (n) => idle(many(n, (i) => slime(i).effects({ outline: { width: 2 } }))),
    'effects-dissolve': (n) => idle(many(n, (i) => slime(i).dissolve((i % 10) / 10))),
    'effects-wave': (n) => idle(many(n, (i) => slime(i).effects({ wave: {} }))),
    'effects-palette': (n) => idle(many(n, (i) =>
        slime(i).effects({ palette: [['#3c8', `#c3${i % 10}`]] }))),
    masks: (n) => idle(many(n, (i) => slime(i).mask(rect(i).hide()))),
    'draw-to': (n, all = many(n, () => $.gfx.createTexture(32, 32))) =>
        repeat(n, (i) => $.gfx.drawTo(all[i], () => $.gfx.draw.circle(16, 16, 12, 'red'))),
    textures: (n, pixels = new Uint8Array(32 * 32 * 4)) =>
        repeat(n, () => $.gfx.freeTexture($.gfx.createTexture(32, 32, pixels))),
    'sort-y': (n) => idle($.world.sort('y'), many(n, (i) => slime(i, { vy: (i % 7) - 3 }))),
    standing(n) {
        $.world.sort('depth');
        many(n, (i) => rect(i, { w: 32, h: 32 }).footprint([[-16, 8], [0, 0], [16, 8], [0, 16]]));
        return idle(many(n, (i) => slime(i + n, { vx: (i % 7) - 3 })));
    },
    'real2d-still': (n) => idle(keepers(n, 64)),
    'real2d-walk': (n) => idle(keepers(n, 64, { play: 'walk' })),
    'real2d-unseen': (n) => idle(keepers(n, 64, { play: 'walk', x: -500 })),
    'real2d-pose': (n, all = keepers(n, 64)) =>
        repeat(n, (i) => all[i].real2dPose(tick(), { blink: 0.5 }).real2dFace(1, i)),
    'real2d-make': (n) => () => ($('real2d').remove(), keepers(n, 64)),
    'emitters-make': (n) => repeat(n, (i) => $('<particles>', { ...spot(i), burst: 10, life: 50 })),
};

const maps = {
    'tile-edits': (n) => edit(grid(10 * n), n),
    'tile-edit-drawn': (n) => edit(grid(n), 1),
    'tile-edit-bodies'(n, level = grid(n)) {
        many(100, (i) => $('<enemy>', { ...spot(i), w: 8, h: 8, vx: 20 }));
        return edit(level, 1);
    },
    'tile-edit-lit'(n, level = grid(n)) {
        $.light.map(level.map);
        rect(1, { x: 400, y: 300 }).viewer({ radius: 20 });
        return edit(level, 1);
    },
    'tile-reads': (n, { side, map } = grid(10 * n)) =>
        repeat(n, (i) => map.tileAt(i % side, 3) + map.cellAt(i, 50)?.x),
    'tile-fill': (n, { map } = grid(n)) => () => map.fill(tick() % 2),
    'map-make': (n, rows = many(Math.sqrt(n) | 0, () => '#...'.repeat(Math.sqrt(n) / 4))) =>
        () => $.tilemap.fromASCII(rows, { '#': 1 }, { solid: true }).remove(),
    'map-load': (n) => repeat(n, () => $('<tilemap>', { src: 'crypt.tmx' }).fill(0).remove()),
    'map-again': (n) => repeat(n, () => $('<tilemap>', { src: 'crypt.tmx' }).remove()),
    'sight-lines'(n) {
        $.light.map(grid(10000).map);
        return repeat(n, (i) => $.light.lineOfSight(spot(i), spot(i + tick())));
    },
    sensors(n) {
        const side = Math.sqrt(n) * 40;
        many(n, (i) => $('<pickup>', { x: (i * 7919) % side, y: (i * 613) % side }));
        many(n / 10, (i) => $('<bullet>', { x: (i * 331) % side, y: (i * 97) % side, vx: 60 }));
        return idle($.on('enter', nothing));
    },
    'rays-bodies'(n, side = Math.sqrt(n) * 80) {
        const all = many(n, (i) => $('<enemy>', { x: (i * 7919) % side, y: (i * 613) % side }));
        return repeat(n, (i) => $.world.raycast(all[i], { x: all[i].x + 99, y: all[i].y + 50 },
            { ignore: 'bullet' }));
    },
    'rays-ignore'(n, side = Math.sqrt(n) * 80) {
        const all = many(n, (i) => $('<enemy>', { x: (i * 7919) % side, y: (i * 613) % side }));
        const hero = $('<player>', { x: side / 2, y: side / 2 });
        return repeat(n / 10, (i) => $.world.raycast(all[i], hero, { ignore: 'enemy' }));
    },
    'short-paths': (n, { side } = grid(65536)) => repeat(n, (i) => {
        const [x, y] = [(i * 37) % (side - 20), (i * 11) % (side - 20)];
        const from = { x: 24 + 16 * x, y: 24 + 16 * y };
        $.path.find(from, { x: from.x + 160, y: from.y + 160 });
    }),
};

const files = {
    'sound-plays': (n) => repeat(n, () => $.sound.play('chime.ogg').stop()),
    'sound-loops': (n) => idle(many(n, (i) =>
        $.sound.playAt('chime.ogg', rect(i, { x: i * 40, vx: 5 }), { loop: true }))),
    'store-keys': (n) => repeat(n, (i) => $.store.set(`key${i}`, tick()).get(`key${i}`)),
    'store-load'(n) {
        $.store.file(`${n}.save`)
            .set('records', many(n, (id) => ({ id, name: words(id), ...spot(id) }))).save();
        return () => ($.store.load(), $.store.get('records'));
    },
    'store-reads'(n) {
        $.store.set('bag', many(100, spot));
        return repeat(n, () => $.store.get('bag'));
    },
    'file-reads': (n) => repeat(n, () => $.files.json('slime.json')),
    input(n) {
        $.input.bind('fire', ['space', 'enter']);
        return repeat(n, () => $.input.down('fire') || $.input.vec('wasd').x || $.input.mouse().x);
    },
};

export const loops = { ...selectors, ...time, ...widgetsAndText, ...pictures, ...maps, ...files };
