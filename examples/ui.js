// The ui.* tags: a menu for the mouse, the keyboard or a gamepad.
$.window.title('Interface');
$.world.color('#2c3e57');

const panel = $('<ui.panel>', { x: 400, y: 300, w: 440, h: 340 });
$('<ui.label>', { text: 'The healer', y: -120, fontSize: 32 }).appendTo(panel);
const bar = $('<ui.bar>', { y: -55, w: 360, h: 26, value: 60, max: 100 }).appendTo(panel);
const heal = $('<ui.button>', { text: 'Heal', x: -98, y: 20 }).appendTo(panel);
const hurt = $('<ui.button>', { text: 'Hurt', x: 98, y: 20, color: '#c8473d' }).appendTo(panel);
$('<ui.button>', { text: 'Quit', y: 105, color: '#e4e8f0', onClick: () => $.quit() })
    .appendTo(panel);

let health = 0;

/** @param {number} value */
function setHealth(value) {
    health = value;
    bar.text(`${health} / 100`).tween({ value: health }, 250, 'easeOut');
    heal.disabled(health === 100);
    hurt.disabled(health === 0);
}

heal.on('click', () => setHealth(health + 20)).focus();
hurt.on('click', () => {
    setHealth(health - 20);
    panel.shake();
});
setHealth(60);
