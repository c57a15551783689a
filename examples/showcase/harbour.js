// Sky, sea and boats: plain sprites, each with a depth.
import { addSprite, depthAt, HORIZON, scaleAt, WIDTH } from './stage.js';

const SKY = [[0, 4, 40], [30, 26, 96], [150, 66, 128], [255, 150, 110], [255, 235, 130]];
const SUN = 330;
const WAVE_WIDTH = 640;
const WAVE_PERIOD = 160;

function addSky() {
    // One column of texels, stretched.
    const sky = $.gfx.createTexture(1, SKY.length, SKY.flatMap((color) => [...color, 255]));
    $('<sprite>', { src: sky, name: 'The sky', z: 1 }).pivot(0, 0).size(WIDTH, HORIZON + 50)
        .appendTo($.world);
    for (let i = 0; i < 90; i++) {
        const height = Math.random() ** 1.6;
        $('<circle>', { x: Math.random() * WIDTH, y: height * 210, z: 0.99, name: 'A star' })
            .radius(0.7 + Math.random()).alpha(1 - height).appendTo($.world);
    }
    $('<circle>', { x: SUN, y: HORIZON - 22, z: 0.98, color: '#ffffb0', name: 'The sun' })
        .radius(58).appendTo($.world);
    $.render(() => $.gfx.draw.glow(SUN, HORIZON - 22, 260, '#ffa050e0', { z: 0.975 }));
    addSprite('hills', 1080, HORIZON - 50, 0.96);
    addSprite('hills', 30, HORIZON - 24, 0.96).scale(-0.7, 0.6);
    const clouds = [[170, 215, 0.8], [640, 150, 1], [560, 280, 0.55], [1130, 190, 0.75]]
        .map(([x, y, scale]) => addSprite('cloud', x, y, 0.97).scale(scale).velocity(scale * 7, 0));
    $.update(() => {
        for (const cloud of clouds) if (cloud.x > WIDTH + 200) cloud.x = -200;
    });
}

/** @param {number} y @param {number} phase */
function addWaves(y, phase) {
    const scale = scaleAt(y);
    /** @type {{x: number, wave: Diorama.Selection}[]} */
    const row = [];
    for (let x = -WAVE_PERIOD * scale * 2; x < WIDTH + WAVE_PERIOD; x += WAVE_WIDTH * scale) {
        row.push({ x, wave: addSprite('wave', x, y, depthAt(y)).pivot(0, 0.3).scale(scale) });
    }
    const glitter = addSprite('glitter', SUN, y, depthAt(y) - 0.001).blend('add')
        .scale(0.55 + scale * 0.7, scale);
    $.update(() => {
        const angle = $.time.now() * 0.9 + phase;
        const sway = ((phase * 37) % WAVE_PERIOD + Math.cos(angle) * 26) * scale;
        glitter.at(SUN + Math.cos(angle) * 30 * scale, y + 22 * scale)
            .alpha((1.15 - scale * 0.85) * (0.85 + Math.sin(angle * 2) * 0.15));
        for (const { x, wave } of row) wave.at(x + sway, y + Math.sin(angle) * 5 * scale);
    });
}

/** It sails round the lighthouse, between the rows of waves. @param {number} phase */
function addBoat(phase) {
    const boat = addSprite('boat', 0, 0, 0).pivot(0.5, 0.85);
    $.update(() => {
        const angle = $.time.now() * 0.14 + phase;
        const y = 478 + Math.sin(angle) * 88;
        const turn = Math.max(-1, Math.min(1, -Math.sin(angle) * 5));
        boat.at(620 + Math.cos(angle) * 400, y).z(depthAt(y))
            .scale(scaleAt(y) * turn, scaleAt(y)).angle(Math.sin(angle * 11) * 0.06);
    });
}

export function addHarbour() {
    addSky();
    for (let y = HORIZON, row = 0; y < 760; y += scaleAt(y) * 44, row++) addWaves(y, row * 2.1);
    for (const phase of [0.4, 2.6, 4.9]) addBoat(phase);
    addSprite('jetty', WIDTH, 535, depthAt(700)).pivot(1, 0);
}
