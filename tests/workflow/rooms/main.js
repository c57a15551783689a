// A game of chance and time, with rooms and levels. version-1.replay is a recording of it in a
// window, so a change here that alters its course needs a new name, not a new recording.
const hero = $('<rect>', { x: 32, y: 32, w: 4, h: 4, color: 'gold' });
let sum = 0, rooms = 0;

function fillRoom() {
    $('.enemy').remove();
    rooms++;
    for (let left = 2 + Math.random() * 5; left > 0; left--) {
        $('<circle>', { class: 'enemy', x: Math.random() * 64, y: Math.random() * 64, r: 2 })
            .velocity(Math.random() * 20 - 10, Date.now() % 7);
    }
}

for (const name of ['cellar', 'roof']) {
    $.scene.add(name, () => {
        fillRoom();
        $.time.every(4000 + Math.random() * 1000, fillRoom);
    });
}
$.scene.load('cellar');
$.time.after(15000, () => $.scene.load('roof', { transition: 'fade' }));

let voice = $.sound.play('hum.ogg');
$.update(() => {
    const { x, y } = $.input.vec();
    hero.move(x, y);
    if ($.input.mousePressed()) hero.at($.input.mouse().x, $.input.mouse().y);
    if (!voice.playing()) {
        voice = $.sound.play('hum.ogg');
        hero.move(Math.random() - 0.5, 0);
    }
    $('.enemy').each((_, enemy) => (sum += enemy.x - hero.y));
    if ($.time.frame() === 2000) $.quit();
});
$.render(() => $.gfx.draw.rect(Math.random() * 64, 0, 1, 1, 'white'));
$.exit(() => $.log('end', $.scene.current(), rooms, hero.x, sum, Date.now(), Math.random()));
