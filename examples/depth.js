// Depth: balls circle a pillar, through fog. Point at one to read its depth.
$.window.title('Depth');
$.world.color('#18202e');
$.gfx.fog({ near: 0.4, far: 0.95 });

$('<rect>', { x: 400, y: 300, w: 90, h: 380, cornerRadius: 14, color: '#c9b79c', z: 0.5 });
const COLORS = ['tomato', 'gold', 'turquoise', 'violet', 'skyblue', 'lightgreen'];
for (const color of COLORS) {
    const ball = $('<circle>', { class: 'ball', r: 30, color });
    $('<glow>', { color, w: 190, h: 190, alpha: 0.5 }).appendTo(ball);
}

$.update(() => {
    $('.ball').each((i, ball) => {
        const turn = $.time.now() + (i / COLORS.length) * 2 * Math.PI;
        const nearness = Math.sin(turn);
        ball.at(400 + 210 * Math.cos(turn), 300 + 70 * nearness);
        ball.z(0.5 - 0.3 * nearness).scale(1 + 0.25 * nearness);
    });
    const { x, y } = $.input.mouse();
    $.gfx.text(`Depth under the pointer: ${$.gfx.depthAt(x, y).toFixed(2)}`, 20, 16);
});
