// The tower is one flat sprite. The bunting is one mesh with a depth at each vertex, so it winds
// behind the tower and in front of it, which no sorting could do.
import { addSprite, depthAt } from './stage.js';

const X = 715;
const FOOT = 530;
const LAMP = FOOT - 400;
const Z = depthAt(500);
const FLAGS = 54;
const COLORS = [[255, 206, 96], [96, 216, 208], [255, 240, 226], [250, 120, 130]];
const FLOATS_PER_VERTEX = 8;

const vertices = new Float32Array(FLAGS * 3 * FLOATS_PER_VERTEX);

/** @param {number} along from 0 at the top to 1 @param {number} time */
function onString(along, time) {
    const angle = along * 3.25 * 2 * Math.PI + time * 0.5;
    const radius = 50 + along * 62;
    const y = LAMP + 46 + along * 200 + Math.sin(angle) * radius * 0.2;
    return { x: X + Math.cos(angle) * radius, y, z: Z - Math.sin(angle) * 0.03 };
}

/** @param {number} time */
function drawBunting(time) {
    for (let flag = 0; flag < FLAGS; flag++) {
        const [from, middle, to] = [0, 0.5, 1].map((part) => onString((flag + part) / FLAGS, time));
        const tip = { ...middle, x: middle.x + Math.sin(time * 4 + flag) * 4, y: middle.y + 24 };
        const light = middle.z < Z ? 1 : 0.66;
        const color = COLORS[flag % COLORS.length].map((channel) => channel * light);
        [from, to, tip].forEach(({ x, y, z }, corner) =>
            vertices.set([x, y, z, 0, 0, ...color], (flag * 3 + corner) * FLOATS_PER_VERTEX));
    }
    $.mesh.drawBaked(vertices);
}

/** A beam swings through depth, behind the lanterns and before them. @param {number} phase */
function addBeam(phase) {
    const beam = addSprite('beam', X, LAMP, Z).pivot(0, 0.5).blend('add');
    $.update(() => {
        const angle = $.time.now() * 0.5 + phase;
        const [reach, near] = [Math.cos(angle), Math.sin(angle)];
        beam.scale(reach * 2.4, 1.5 + near * 0.6).z(Z - near * 0.2)
            .alpha(Math.min(Math.abs(reach) * 1.6, 1));
    });
}

export function addLighthouse() {
    addSprite('lighthouse', X, FOOT, Z).pivot(0.5, 1);
    for (const phase of [2.2, 2.2 + Math.PI]) addBeam(phase);
    $.render(() => {
        const time = $.time.now();
        drawBunting(time);
        $.gfx.draw.glow(X, LAMP, 150 + Math.sin(time * 2) * 14, '#ffc06a70', { z: Z - 0.001 });
    });
}
