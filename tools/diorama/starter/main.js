// Hop around the garden and catch the fireflies. Save any file while it runs, and it reloads.
const SPEED = 120;
const FIREFLIES = 8;
const REACH = 18;

$.window.title($.files.json('game.json').title);
$.world.color('#141a2e').sort('depth');

// The map is edited in Tiled, and the sheet has the format that Aseprite exports.
const map = $('<tilemap>', { src: 'art/garden.tmx', color: '#8a94d8' });
const [start] = map.objects('start');
const hero = $('<sprite>', { id: 'hero', src: 'art/slime.json', x: start.x, y: start.y });
hero.pivot(0.5, 1);
const halo = $('<glow>', { w: 190, h: 110, color: '#ff9a4a60' });
$.camera.zoom(2).follow(hero, { smooth: 0.12 });

/** Tests import this. */
export const score = { caught: 0, seconds: 0 };

/** @param {number} x @param {number} y */
function isOpen(x, y) {
    const cell = map.cellAt(x, y);
    return map.tileAt(cell.x, cell.y, 'Ground') !== 0 && !map.solidAt(cell.x, cell.y);
}

/** A random place to stand on, in sight of the hero but not at his feet. */
function somewhere() {
    for (let tries = 0; ; tries++) {
        const x = hero.x + (Math.random() - 0.5) * 380;
        const y = hero.y + (Math.random() - 0.5) * 260;
        if (tries > 100 || (isOpen(x, y) && hero.distanceTo({ x, y }) > 60)) return { x, y };
    }
}

function startRound() {
    Object.assign(score, { caught: 0, seconds: 0 });
    for (let i = 0; i < FIREFLIES; i++) {
        $('<group>', { class: 'firefly', ...somewhere() })
            .append($('<glow>', { y: -12, w: 44, h: 44, color: '#d8ff60c0' }))
            .append($('<circle>', { y: -12, r: 2, color: '#fbffd8' }));
    }
}

/** @param {number} dt */
function hop(dt) {
    const { x, y } = $.input.vec('both');
    const [dx, dy] = [x * SPEED * dt, (y * SPEED * dt) / 2];
    if (isOpen(hero.x + dx + Math.sign(dx) * 10, hero.y)) hero.move(dx, 0);
    if (isOpen(hero.x, hero.y + dy + Math.sign(dy) * 5)) hero.move(0, dy);
    if (x) hero.flip(x < 0, false);
    hero.play(x || y ? 'hop' : 'idle');
    halo.at(hero.x, hero.y).scale(1 + score.caught / FIREFLIES);
}

$.ready(startRound);

$.update((dt) => {
    hop(dt);
    $('.firefly').each((i, firefly) => {
        firefly.children().attr('y', -12 + 3 * Math.sin($.time.now() * 3 + firefly.x));
        if (firefly.distanceTo(hero) > REACH) return;
        firefly.remove();
        score.caught++;
    });
    if (score.caught < FIREFLIES) score.seconds += dt;
    else if ($.input.pressed(['space', 'gamepad.a'])) startRound();
});

$.render(() => {
    const { w, h } = $.gfx.size();
    $.gfx.draw.rect(16, 16, 28 * FIREFLIES + 16, 40, '#0c1020c0', { cornerRadius: 20 });
    for (let i = 0; i < FIREFLIES; i++) {
        $.gfx.draw.circle(38 + 28 * i, 36, 7, i < score.caught ? '#e8ff80' : '#ffffff38');
    }
    const hint = score.caught < FIREFLIES
        ? 'Catch the fireflies: arrows or WASD'
        : `All caught in ${score.seconds.toFixed(1)} s. Space plays again.`;
    $.gfx.draw.rect(w / 2 - 220, h - 60, 440, 40, '#0c1020c0', { cornerRadius: 20 });
    $.gfx.text(hint, w / 2, h - 51, { align: 'center', size: 18, color: '#eef0ff' });
});
