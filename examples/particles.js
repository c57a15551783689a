// Particles: a fire, a fountain and snow. Click for sparks.
$.window.title('Particles');
$.world.color('#101828');
$('<rect>', { x: 400, y: 560, w: 800, h: 80, color: '#1f2c44', layer: 1 });
$('<ui.label>', { text: 'Click for sparks', x: 400, y: 560, color: '#b8c7d9' });

$('<particles>', {
    x: 400, y: -10, w: 900, h: 0, rate: 40, life: 9000, speed: [55, 90], direction: 90, spread: 30,
    sizes: 7, colors: '#dfeaffc0',
});
$('<particles>', {
    x: 240, y: 515, w: 70, h: 6, rate: 170, life: [600, 1200], speed: [40, 110], spread: 30,
    gravity: -130, sizes: [60, 52, 12], colors: ['#ffb04080', '#ff5a1860', '#80100000'],
    blend: 'add',
});
$('<particles>', {
    x: 560, y: 520, rate: 500, life: 1900, speed: [380, 470], spread: 16, gravity: 480,
    sizes: [7, 11], colors: ['#e0f6ff', '#4aa8ff', '#2a66d980'],
});

$.input.on('mousedown', () => {
    $('<particles>', {
        ...$.input.mouseWorld(), burst: 200, life: [500, 1200], speed: [60, 420], drag: 2.5,
        gravity: 200, sizes: [14, 4], colors: ['white', 'gold', '#ff450000'], blend: 'add',
    });
});
