// Input, nodes and the camera: collect the coins with WASD, the arrows or a gamepad.
$.window.title('Move');
$.world.color('#1d2b3a');

for (let i = 0; i < 40; i++) {
    const [x, y] = [Math.random() * 1600 - 400, Math.random() * 1200 - 300];
    $('<circle>', { class: 'coin', x, y, r: 9, color: 'gold' });
}
const hero = $('<rect>', { x: 400, y: 300, w: 36, h: 36, cornerRadius: 8, color: '#6fd6ff' });
const score = $('<text>', { x: 400, y: 30, fontSize: 24 }).appendTo($.ui);
$.camera.follow(hero, { smooth: 0.1 });

$.update(() => {
    const { x, y } = $.input.vec('both');
    hero.velocity(x * 260, y * 260);
    $('.coin').filter((_, coin) => coin.distanceTo(hero) < 28).remove();
    score.text(`${$('.coin').length} coins left`);
});
