// Saves: plant flowers with the mouse. They are still there in the next run.
$.window.title('Saves');
$.world.color('#23402f');

$.store.load();
/** @type {Diorama.Point[]} */
const garden = $.store.get('garden', []);
const label = $('<ui.label>', { x: 400, y: 30, text: 'Click to plant a flower' });

/** @param {Diorama.Point} at */
function plant({ x, y }) {
    const flower = $('<group>', { class: 'flower', x, y });
    for (let i = 0; i < 5; i++) {
        const turn = (i * 2 * Math.PI) / 5;
        $('<circle>', { x: 12 * Math.sin(turn), y: -12 * Math.cos(turn), r: 9, color: '#ffb3d1' })
            .appendTo(flower);
    }
    $('<circle>', { r: 7, color: 'gold' }).appendTo(flower);
}

function save() {
    const saved = $.store.set('garden', garden).save();
    label.text(saved ? `Flowers saved: ${garden.length}` : `${$.store.error()}`);
}

garden.forEach(plant);
$('<ui.button>', { text: 'Start again', x: 400, y: 555 }).on('click', () => {
    garden.length = 0;
    $('.flower').remove();
    save();
});

$.update(() => {
    if (!$.input.mousePressed() || $.ui.hovered().exists()) return;
    garden.push($.input.mouseWorld());
    plant($.input.mouseWorld());
    save();
});
