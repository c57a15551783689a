// The script of script_sprites.c, whose peer does the same through the C API.
const [COUNT, KINDS] = [10000, 16];
const velocityOf = (kind, sign) =>
    [sign * 60 * (1 + (kind % 4)), sign * 60 * (1 + (kind >> 2)) * (kind % 2 ? 1 : -1)];

for (let i = 0; i < COUNT; i++) {
    const kind = i % KINDS;
    $('<sprite>', { class: `kind${kind}`, x: 16 + ((i * 7919) % 1181), y: 80 + ((i * 613) % 557) })
        .frames({ src: 'atlas.png', cols: 4, rows: 4 })
        .frame(kind)
        .velocity(velocityOf(kind, 1));
}

// Each frame, one kind turns round.
let frame = 0;
$.update(() => {
    const kind = frame % KINDS;
    $(`.kind${kind}`).velocity(velocityOf(kind, Math.floor(frame++ / KINDS) % 2 ? 1 : -1));
});
