// A skinned mesh and inverse kinematics: the tentacle chases the ball, or a held mouse button.
$.window.title('Tentacle');
$.world.color('#0f2430');

const [ROOT_X, ROOT_Y, BONES, LENGTH, ROWS] = [400, 620, 8, 60, 32];
const chain = Array.from({ length: BONES }, (_, i) => `bone${i}`);
const rig = $.mesh.skeleton(Object.fromEntries(chain.map((name, i) => [name, i
    ? { parent: chain[i - 1], length: LENGTH }
    : { x: ROOT_X, y: ROOT_Y, length: LENGTH, angle: -Math.PI / 2 }])));

// A tapering strip. Each row of two vertices is shared between the two nearest bones.
const verts = [], tris = [], weights = [], colors = [];
for (let row = 0; row <= ROWS; row++) {
    const along = row / ROWS;
    const between = Math.min(Math.max(along * BONES - 0.5, 0), BONES - 1.001);
    const [bone, share] = [Math.floor(between), between % 1];
    for (const side of [-1, 1]) {
        verts.push(ROOT_X + side * (38 - 35 * along), ROOT_Y - along * BONES * LENGTH);
        weights.push([chain[bone], 1 - share, chain[bone + 1], share]);
        colors.push([150 + 90 * along, 80 + 35 * side + 60 * along, 170 + 25 * side]);
    }
    if (row < ROWS) tris.push(...[0, 1, 2, 1, 3, 2].map((corner) => row * 2 + corner));
}
const skin = $.mesh.part({ verts, tris, weights, colors, depth: 0.5 });
const ball = $('<circle>', { r: 22, color: 'gold', z: 0.6 });
const curled = Object.fromEntries(chain.map((name) => [name, 0.2]));

$.update(() => {
    const t = $.time.now();
    if ($.input.mouseDown()) ball.at($.input.mouse());
    else ball.at(400 + 220 * Math.sin(t), 270 + 60 * Math.cos(1.7 * t));
    $.mesh.draw(skin, $.mesh.ik(rig, curled, ball.pos(), { chain })?.angles, rig);
});
