// Tweens: each row moves by one ease, and the box runs a sequence.
$.window.title('Tweens');
$.world.color('#1d2b3a');

/** @type {Diorama.Ease[]} */
const eases = ['linear', 'easeIn', 'easeOut', 'easeInOut', 'easeOutBack', 'easeOutElastic',
    'easeOutBounce'];
const balls = eases.map((ease, i) => {
    const y = 60 + 52 * i;
    $('<text>', { text: ease, x: 210, y, align: 'right', color: '#b8c7d9' }).pivot(1, 0.5);
    $('<rect>', { x: 440, y, w: 380, h: 4, cornerRadius: 2, color: '#33475e' });
    return $('<circle>', { x: 250, y, r: 14, color: '#6fd6ff' });
});

async function race() {
    for (let out = true; ; out = !out) {
        const targets = out ? { x: 630, color: 'gold' } : { x: 250, color: '#6fd6ff' };
        await Promise.all(balls.map((ball, i) => ball.tweenTo(targets, 1500, eases[i])));
        await $.time.wait(400);
    }
}

async function dance() {
    const box = $('<rect>', { x: 250, y: 490, w: 60, h: 60, cornerRadius: 10, color: 'tomato' });
    for (;;) {
        await $.sequence([
            [() => box.moveTo(630, 490, 900, 'easeInOut'), () => box.rotateTo(180, 900)],
            () => box.shake(8).flash().delay(500),
            () => box.fadeOut(),
            () => box.at(250, 490).angle(0).fadeIn(),
        ]);
    }
}

race();
dance();
