// A sprite sheet: tags that loop, a tag played once, and a frame picked by its name.
$.window.title('Sprite sheet');
$.world.color('#26324a');
$('<rect>', { x: 400, y: 490, w: 800, h: 220, color: '#1b2334' });

/** @param {number} x @param {string} caption */
function slime(x, caption) {
    $('<text>', { x, y: 420, text: caption });
    return $('<sprite>', { src: 'slime.json', x, y: 280 }).scale(5);
}

slime(110, "play('idle')").play('idle');
slime(300, "play('hop')").play('hop');
slime(490, "frame('slime 6')").frame('slime 6');

const obedient = slime(690, 'Space to hop').play('idle');
obedient.on('animEnd', () => obedient.play('idle'));
$.update(() => {
    if ($.input.pressed('space')) obedient.play('hop', { loop: false });
});
