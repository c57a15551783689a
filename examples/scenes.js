// Scenes: a title, a game that lasts ten seconds, and a pause that lies over the game.
$.window.title('Scenes');
$.world.color('#1d2b3a');

$.scene.add('title', {
    enter(_, score) {
        $('<text>', { text: 'Pop the bubbles', x: 400, y: 220, fontSize: 56, color: '#6fd6ff' });
        if (score !== undefined) $('<text>', { text: `You popped ${score}`, x: 400, y: 300 });
        $('<ui.button>', { text: 'Play', x: 400, y: 380 })
            .focus()
            .on('click', () => $.scene.load('game', { transition: 'fade' }));
    },
});

// Its nodes, timers and handlers stand still under the pause, and go when it ends.
$.scene.add('game', () => {
    let score = 0;
    $('<ui.label>', { text: 'Click the bubbles. Escape pauses.', x: 400, y: 30 });
    $.time.every(400, () => {
        $('<circle>', { x: 50 + Math.random() * 700, y: 630, r: 28, color: '#6fd6ffa0' });
    });
    $.time.after(10000, () => $.scene.load('title', { transition: 'fade', data: score }));
    $.update((dt) => {
        const bubbles = $('circle').move(0, -120 * dt);
        if ($.input.pressed('escape')) $.scene.push('pause');
        if (!$.input.mousePressed()) return;
        const hit = bubbles.filter((_, bubble) => bubble.distanceTo($.input.mouseWorld()) < 28);
        score += hit.length;
        hit.remove();
    });
});

$.scene.add('pause', () => {
    const panel = $('<ui.panel>', { x: 400, y: 300, w: 280, h: 160 });
    $('<ui.label>', { text: 'Paused', y: -36, fontSize: 28 }).appendTo(panel);
    $('<ui.button>', { text: 'Resume', y: 30, onClick: () => $.scene.pop() })
        .appendTo(panel)
        .focus();
});

$.scene.load('title');
