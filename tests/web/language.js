// A game that prints what must be the same on QuickJS and on a browser's engine.
import lives from 'части/a b.js';

const tell = (...values) => $.log($.time.frame(), ...values);
function refusal(attempt) {
    try {
        attempt();
    } catch (error) {
        return `${error instanceof RangeError} ${error}`;
    }
}

tell(lives, "import('./in-a-string.js') from 'here'", Math.random(), Date.now());
for (const name of ['sin', 'tan', 'acos', 'exp', 'log', 'cbrt', 'sinh', 'pow', 'atan2', 'hypot']) {
    let sum = 0;
    for (let i = 1; i < 500; i++) sum = (sum * 31 + Math[name](i / 499, i / 7) * 1e9) % 1e3;
    tell(name, sum);
}

const ease = { by: [0.3, 1.7], get: (i) => i / 7 };
let powers = 0;
for (let i = 1, n = 0; i < 500; i++) {
    const one = ease.get(i) ** ease.by[i % 2] ** -.5e-1, half = n++ / 2;
    const kept = [one];
    kept[n - i] **= half ? 1 / half : 2;
    if (/^'/.test(`${(1 + half) ** 1.1}`)) /`/.test('');
    powers = (powers * 31 + (kept[0] + { at: i }.at ** 0.37) * 1e9) % 1e3;
}
tell(powers, String(3n ** 40n), '2' ** 3, (-8) ** (1 / 3), 1 ** Infinity);

const foe = $('<enemy>', { id: 'é', class: 'a b', team: 'red', bag: [1] }).data('k', 10n);
foe.hp -= 10;
foe.visible = false;
foe.own = 1;
foe.x += 2.5;
tell(foe, foe.hp, foe.team, foe.bag, foe.own, foe.visible(), String(foe.data('k')), foe.nothing);
for (let i = 0; i < 99; i++) $('<rect>', { x: i * 8, y: 99, w: 4, color: [i, 200, 0] });
const many = $('rect');
many.each((i, node) => node.move(0, $('rect').get(i).x / many.length));
tell(many.filter((i) => i % 40 === 0).map((_, node) => node.pos()), [...many].length);
tell(refusal(() => foe.at(1, NaN)), refusal(() => foe.animate({ sped: 1 })));
tell(refusal(() => foe.on('e', () => foe.blend('ad')).emit('e')));
$.store.set('a', { b: [1.5, 'é'] });
tell($.store.get('a'), refusal(() => $.store.set('m', new Map())));
tell($.gfx.pixels($.gfx.createTexture(1, 1, Uint8Array.of(1, 2, 3, 255))).join());

const seen = new Set();
(function fill(x, y) {
    if (x < 0 || y < 0 || x >= 30 || y >= 30 || seen.has(x + 30 * y)) return;
    seen.add(x + 30 * y);
    for (const [dx, dy] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) fill(x + dx, y + dy);
})(0, 0);
tell(seen.size);

$.ready(() => tell('ready'));
$.update(() => $.time.frame() < 5 && tell('update'));
$.exit(() => tell('exit'));
await $.time.wait(30);
tell('waited');
await Promise.resolve().then(() => 0).then(() => 0);
tell((await import('./late.js')).it, (await import(`data${'.json'}`)).default);
await import('./throws.js').catch(({ message }) => tell(message));
await $.sequence([() => many.fadeTo(0.5, 100), 50, () => tell('in sequence')]);

$.scene.add('brief', {
    async enter() {
        await null;
        $('<rect>', { id: 'owned' });
    },
}).load('brief');
await $.time.wait(50);
tell($('#owned').length);
$.scene.add('next', {}).load('next');
await $.time.wait(50);
tell($('#owned').length);
