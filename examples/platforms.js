// Bodies: run, jump, push the crates and ride the lift to collect the coins.
$.window.title('Platforms');
$.world.color('#1d2b3a').gravity(0, 1800).bounds(0, 0, 800, 600);

$.tilemap.fromASCII([
    '....................',
    '....................',
    '....................',
    '....................',
    '...............#####',
    '....................',
    '....................',
    '....................',
    '....................',
    '....................',
    '..................##',
    '..................##',
    '.........##.......##',
    '####################',
    '####################',
], { '#': 1 }, { tile: 40, solid: true });

for (const [x, y] of [[120, 420], [200, 320], [120, 220]]) {
    $('<wall>', { x, y, w: 110, h: 8, oneWay: true, color: '#c9a66b' });
}
for (const y of [500, 460]) {
    $('<rect>', { x: 280, y, color: '#a5713f', body: { type: 'dynamic', drag: 900 } });
}
for (const [x, y] of [[120, 180], [400, 440], [760, 360], [740, 120]]) {
    $('<pickup>', { x, y }).on('enter', (e) => e.source.is('player') && e.self.remove());
}
const lift = $('<wall>', { x: 540, y: 500, w: 90, h: 10, oneWay: true, body: 'kinematic' });
$('<player>', { x: 60, y: 480, controls: 'both' });
const help = $('<text>', { x: 400, y: 30 }).appendTo($.ui);

$.update(() => {
    lift.y = 330 + 170 * Math.cos($.time.now());
    help.text(`Arrows run, jump and drop. Coins left: ${$('pickup').length}`);
});
