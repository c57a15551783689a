// Paths and rays: the hunter finds its way to the mouse, and a click builds or breaks a wall.
$.window.title('Chase');
$.world.color('#1d2b3a');

const data = Array.from({ length: 15 }, () =>
    Array.from({ length: 20 }, () => +(Math.random() < 0.22)));
const map = $('<tilemap>', { data, tile: 40, solid: true }).setTile(0, 0, 0).setTile(10, 7, 0);
const hunter = $('<enemy>', { x: 420, y: 300, w: 22, h: 22 });
/** @type {Diorama.Point[]} */
let way = [];

$.update(() => {
    const mouse = $.input.mouseWorld(), cell = map.cellAt(mouse);
    if ($.input.mousePressed()) map.setTile(cell.x, cell.y, +!map.tileAt(cell.x, cell.y));
    way = $.path.find(hunter, mouse, { smooth: true }) ?? [];
    if (way.length) hunter.moveTowards(way[1], 140);
});

$.render(() => {
    for (let i = 1; i < way.length; i++) {
        $.gfx.draw.line(way[i - 1].x, way[i - 1].y, way[i].x, way[i].y, '#6fd6ff', 3);
    }
    const hit = $.world.raycast(hunter, $.input.mouseWorld());
    const end = hit ?? $.input.mouseWorld();
    $.gfx.draw.line(hunter.x, hunter.y, end.x, end.y, hit ? '#e5604d' : 'gold', 1);
});
