// Makes nodes, textures and characters on every tick, and removes them a few ticks later.
$.window.size(96, 96);

$.update(() => {
    const n = $.time.frame();
    const texture = $.gfx.createTexture(16 + n % 7, 16);
    $.gfx.drawTo(texture, () => {}, { clear: 'gold' });
    const group = $('<group>', { id: `group${n}`, class: `wave wave${n}`, name: `name ${n}` });
    $('<sprite>', { src: texture, x: n % 96, y: 20, hp: n }).appendTo(group).velocity(9, 9)
        .on('hit', () => group.data('hits', [n])).emit('hit');
    $('<text>', { text: `tick ${n}`, x: 48, y: 48, fontSize: 8 + n % 20 }).appendTo(group);
    $('<particles>', { x: 48, y: 48, burst: 8, life: 50 });
    if (n % 8 === 0) {
        $('<real2d>', { src: 'version-4.r2d4', x: 48, y: 48, w: 64, h: 64 }).appendTo(group)
            .real2dSize(128).real2dSpin(1);
    }
    $.time.after(60, () => {
        $(`.wave${n}, [name="name ${n}"]`).remove();
        $.gfx.freeTexture(texture);
    });
});
