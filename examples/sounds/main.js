// Sound: streamed music, and a chime that circles the listener. The bars show the two speakers.
$.window.title('Sound');
$.world.color('#1d2b3a');
$('<ui.label>', { text: 'Space plays a chime. M stops or starts the music.', x: 400, y: 36 });

$('<circle>', { x: 400, y: 300, r: 20, color: '#6fd6ff' });
const bell = $('<circle>', { x: 400, y: 150, r: 14, color: 'gold' });
$('<ui.label>', { text: 'left', x: 250, y: 522 });
$('<ui.label>', { text: 'right', x: 550, y: 522 });

const startMusic = () => $.sound.music('tune.ogg', { volume: 0.4, fade: 1000 });
let music = startMusic();

$.time.every(900, () => {
    $.sound.playAt('chime.ogg', bell, { max: 700 });
    bell.scale(1.8).scaleTo(1, 500, 'easeOut');
});

$.update(() => {
    const turn = $.time.now();
    bell.at(400 + 330 * Math.sin(turn), 300 - 150 * Math.cos(turn));
    if ($.input.pressed('space')) $.sound.play('chime.ogg', { pitch: 1 + Math.random() });
    if ($.input.pressed('m')) {
        if (music.playing()) $.sound.stopMusic(600);
        else music = startMusic();
    }
});

// The output's level is not the same from run to run, so it is drawn and kept out of the game.
$.render(() => {
    const { left, right } = $.sound.level();
    for (const [x, level] of [[120, left], [420, right]]) {
        $.gfx.draw.rect(x, 540, 260, 20, '#10171f');
        $.gfx.draw.rect(x, 540, Math.round(260 * level), 20, '#6fd6ff');
    }
});
