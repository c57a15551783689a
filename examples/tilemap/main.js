// A Tiled map: hop around an isometric garden, behind and in front of its walls and trees.
$.window.title('Tile map');
$.world.sort('depth');

const SPEED = 110;
const map = $('<tilemap>', { src: 'garden.tmx' });
$.world.color(map.mapInfo().background);

// With its pivot at its base, the slime's position is where it stands.
const [start] = map.objects('start');
const slime = $('<sprite>', { src: 'slime.json', x: start.x, y: start.y }).pivot(0.5, 1);
$.camera.zoom(2).follow(slime, { smooth: 0.15 });

/** @param {number} x @param {number} y */
function isOpen(x, y) {
    const cell = map.cellAt(x, y);
    return map.tileAt(cell.x, cell.y, 'Ground') !== 0 && !map.solidAt(cell.x, cell.y);
}

$.update((dt) => {
    const { x, y } = $.input.vec('both');
    const [dx, dy] = [x * SPEED * dt, (y * SPEED * dt) / 2];
    if (isOpen(slime.x + dx + Math.sign(dx) * 10, slime.y)) slime.move(dx, 0);
    if (isOpen(slime.x, slime.y + dy + Math.sign(dy) * 5)) slime.move(0, dy);
    if (x) slime.flip(x < 0, false);
    slime.play(x || y ? 'hop' : 'idle');
    $.gfx.text('Arrows or WASD to hop', 20, 16);
});
