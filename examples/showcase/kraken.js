// Skinned meshes: each arm is a strip of triangles on a chain of bones.
import { depthAt, scaleAt } from './stage.js';

const BONES = 14;
const NAMES = Array.from({ length: BONES }, (_, bone) => `bone${bone}`);

/**
 * @param {number} x @param {number} y where it leaves the water @param {number} length
 * @param {number} side 1 curls to the right, and -1 to the left
 */
function addArm(x, y, length, side) {
    const step = length / BONES;
    const root = y + 40 * scaleAt(y);
    const rig = $.mesh.skeleton(Object.fromEntries(NAMES.map((name, bone) => [name, bone
        ? { parent: NAMES[bone - 1], length: step }
        : { x, y: root, angle: -Math.PI / 2, length: step }])));

    // Three rings of two vertices to a bone, each shared with the nearest neighbouring bone.
    const [verts, uv, weights, tris] = /** @type {any[][]} */ ([[], [], [], []]);
    for (let ring = 0, rings = BONES * 3; ring <= rings; ring++) {
        const along = ring / rings;
        const half = length * (0.105 * (1 - along) ** 1.1 + 0.009) * side;
        const place = Math.min(Math.max(along * BONES - 0.5, 0), BONES - 1.001);
        const bone = Math.floor(place);
        const pair = [NAMES[bone], 1 - (place - bone), NAMES[bone + 1], place - bone];
        verts.push(x - half, root - along * length, x + half, root - along * length);
        uv.push(0, 1 - along, 1, 1 - along);
        weights.push(pair, pair);
        if (ring < rings) tris.push(...[0, 1, 2, 1, 3, 2].map((corner) => ring * 2 + corner));
    }
    const texture = $.gfx.texture('art/tentacle.png');
    const arm = $.mesh.part({ verts, uv, weights, tris, texture, depth: depthAt(y) });

    let lean = 0;
    $.update((dt) => {
        const pointer = $.input.mouse();
        const wanted = pointer.x || pointer.y ? Math.tanh((pointer.x - x) / 300) : 0;
        lean += (wanted - lean) * dt * 2;
    });
    $.render(() => {
        const time = $.time.now() + x;
        const angles = NAMES.map((name, bone) => {
            const curl = (bone / BONES) ** 3 * (0.95 + Math.sin(time * 0.7) * 0.3) - 0.035;
            return [name, side * (curl + Math.sin(time * 1.3 - bone * 0.55) * 0.1) + lean * 0.07];
        });
        $.mesh.draw(arm, Object.fromEntries(angles), rig);
    });
}

export function addKraken() {
    addArm(215, 545, 370, 1);
    addArm(400, 610, 500, -1);
    addArm(520, 480, 250, -1);
}
