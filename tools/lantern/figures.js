// The pictures that the game makes nodes of.
import { bent, face, lathe, lump, render } from './model.js';
import { hash, hex, paint, sheet, TURN } from './picture.js';

const RED = 0xe8484a, CREAM = 0xfff3da, IRON = 0x3d4660, STONE = 0x9aa0b4, WOOD = 0x8a5a3a;
const BRASS = 0xf0b53c, PANE = 0xffe27a;
const ORIGIN = [0, 0, 0];
const around = (count, radius, make) => Array.from({ length: count }, (_, i) =>
    make(Math.cos((i + 0.3) * TURN / count) * radius, Math.sin((i + 0.3) * TURN / count) * radius))
    .flat();
const post = (x, y, z, radius, height, color) =>
    lathe([x, y, z], [[radius, 0], [radius, height], [0, height]], color);
const inArch = (across, up, half, height) =>
    up > 0 && Math.hypot(across, Math.max(up - height, 0)) < half;

function towerPaint(u, v, [x, y, z]) {
    const across = (x - y) * Math.SQRT1_2;
    if (inArch(across, z, 0.25, 0.85)) return (across + 1) * 10 % 1 < 0.15 ? 0x5c3a28 : WOOD;
    if (inArch(across, z, 0.32, 0.85)) return STONE;
    for (const level of [1.75, 2.85]) {
        if (inArch(across, z - level, 0.09, 0.18)) return 0x27304f;
        if (inArch(across, z - level + 0.04, 0.13, 0.22)) return IRON;
    }
    return (z - 0.2) / 0.68 % 2 < 1 ? CREAM : RED;
}

const lighthouse = () => render([
    lathe(ORIGIN, [[1, 0], [0.97, 0.2], [0, 0.2]], (u) => (u * 18 % 1 < 0.05 ? IRON : STONE)),
    lathe(ORIGIN, [[0.82, 0.2], [0.52, 3.6]], towerPaint),
    lathe([0, 0, 3.5], [[0.52, 0], [0.8, 0.18], [0.8, 0.26], [0, 0.26]], IRON),
    lathe([0, 0, 3.76], [[0.42, 0], [0.42, 0.85]], (u, v) =>
        (v < 0.2 ? CREAM : (u * 8 + 0.55) % 1 < 0.12 ? IRON : 0x8fc4dc)),
    lathe([0, 0, 4.6], [[0.58, 0], [0.36, 0.3], [0.06, 0.52], [0, 0.9]], RED),
    lump([0, 0, 5.2], [0.09, 0.09, 0.09], BRASS),
    ...around(14, 0.76, (x, y) => post(x, y, 3.76, 0.012, 0.26, CREAM)),
    lathe([0, 0, 4.02], [[0.77, 0], [0.77, 0.035], [0.74, 0.035]], CREAM),
], { w: 216, h: 500, foot: 56, shadow: 1.15 });

function plaster(u, v, [x, y, z]) {
    const across = Math.abs(y > 0.69 ? x + 0.42 : y), up = Math.abs(z - 0.62);
    if (y > 0.69 && inArch(x - 0.42, z, 0.2, 0.62)) return 0x2f7f86;
    if (across < 0.24 && up < 0.22) {
        return Math.min(across, up, 0.215 - across, 0.195 - up) < 0.016 ? WOOD : PANE;
    }
    return z < 0.2 ? STONE : CREAM;
}

function slates(u, v) {
    const row = v * 6 | 0, along = u * 9 + row / 2;
    return v * 6 % 1 < 0.12 || along % 1 < 0.06 ? 0x2c4680
        : hash(row, along | 0) < 0.3 ? 0x4f78c4 : 0x4268b4;
}

const cottage = () => render([
    face([-0.9, 0.7, 0], [0.9, 0.7, 0], [0.9, 0.7, 1.15], [-0.9, 0.7, 1.15], plaster),
    face([0.9, 0.7, 0], [0.9, -0.7, 0], [0.9, -0.7, 1.15], [0.9, 0.7, 1.15], plaster),
    face([0.9, 0.7, 1.15], [0.9, -0.7, 1.15], [0.9, 0, 1.85], [0.9, 0, 1.85],
        (u, v, [, y]) => ((y + 1) * 6 % 1 < 0.12 ? WOOD : 0xb57b45)),
    ...[0.84, -0.84].map((y) =>
        face([-1, y, 1.05], [1.03, y, 1.05], [1.03, 0, 1.9], [-1, 0, 1.9], slates)),
    lump([-0.5, 0.2, 1.85], [0.15, 0.15, 0.34], 0xb8682a, 8),
], { w: 256, h: 264, foot: 60 });

const beacon = () => render([
    lathe(ORIGIN, [[0.42, 0], [0.4, 0.1], [0, 0.1]], STONE),
    lathe([0, 0, 0.1], [[0.25, 0], [0.16, 0.1], [0.14, 0.42]], 0xaaaebd),
    lathe([0, 0, 0.5], [[0.14, 0], [0.33, 0.1], [0.39, 0.26], [0.33, 0.26], [0, 0.16]],
        (u, v) => (v > 0.42 && v < 0.75 ? BRASS : IRON)),
    ...around(5, 0.17, (x, y) => bent([post(0, 0, 0, 0.05, 0.3, WOOD)],
        ([a, b, z]) => [a + x * (1.2 - z * 3), b + y * (1.2 - z * 3), z + 0.68])),
], { w: 104, h: 116, foot: 28, shadow: 0.52 });

const oil = () => render([
    lathe(ORIGIN, [[0.13, 0], [0.19, 0.08], [0.19, 0.22], [0.06, 0.36], [0.06, 0.44]],
        (u, v) => (v > 0.3 && v < 0.45 ? RED : BRASS)),
    post(0, 0, 0.44, 0.05, 0.07, WOOD),
], { w: 44, h: 56, foot: 10 });

function wraithFace(u, v, [x, y, z]) {
    const across = Math.abs(x - y) * Math.SQRT1_2;
    const isEye = Math.hypot(across - 0.115, (z - 0.93) * 0.8) < 0.075 && z < 0.91 + across * 0.6;
    return isEye || Math.hypot(across, (z - 0.73) * 0.6) < 0.05 ? 0x231a33 : 0xbfeef0;
}

const SHROUD = [[0.36, 0.28], [0.3, 0.5], [0.29, 0.7], ...Array.from({ length: 9 },
    (_, i) => [0.29 * Math.cos(i * TURN / 32), 0.9 + 0.32 * Math.sin(i * TURN / 32)])];
const wraith = () => sheet(Array.from({ length: 8 }, (_, frame) => render(bent([
    lathe(ORIGIN, SHROUD, wraithFace),
    ...[1, -1].map((side) =>
        lump([0.1 + side * 0.23, 0.1 - side * 0.23, 0.72], [0.085, 0.085, 0.13], 0xbfeef0)),
], ([x, y, z], u) => {
    const loose = Math.max(0.6 - z, 0), phase = frame * TURN / 8, sway = Math.sin(phase + z * 5);
    return [x + sway * loose * 0.12, y - sway * loose * 0.12,
        z + loose * 0.3 * Math.sin(u * TURN * 7 + phase)];
}), { w: 88, h: 108, foot: 4 })));

const sail = (x, z, half, height) => ({
    color: (u, v) => (Math.abs(v - 0.5) < 0.12 ? RED : CREAM),
    at: (u, v) => [x + 0.06 + 0.2 * Math.sin(v * Math.PI) + 0.1 * Math.sin(u * Math.PI),
        (u * 2 - 1) * half * (1 - v * 0.2), z + v * height],
});
const ship = () => render([
    ...bent([lathe(ORIGIN, [[0.75, 0], [0.93, 0.25], [1, 0.5], [0.92, 0.5], [0, 0.42]], (u, v) =>
        (v > 0.75 ? 0xc9975c : v > 0.42 ? BRASS : v * 14 % 1 < 0.15 ? 0x5c3a28 : WOOD))],
    ([x, y, z]) => [x * 1.6, y * 0.58 * (1 - Math.max(x, 0) ** 2 * 0.4), z * (1 + x * x * 0.5)]),
    lump([-1.05, 0, 0.72], [0.32, 0.32, 0.24],
        (u, v) => (Math.abs(v - 0.52) < 0.1 && u * 12 % 1 < 0.5 ? PANE : WOOD), 8),
    post(-0.35, 0, 0.4, 0.04, 2.4, WOOD), sail(-0.35, 0.95, 0.7, 0.9), sail(-0.35, 1.92, 0.5, 0.6),
    post(0.65, 0, 0.4, 0.04, 1.8, WOOD), sail(0.65, 0.95, 0.58, 1),
    face([-0.35, 0, 2.8], [-0.35, 0, 2.6], [-0.85, 0, 2.7], [-0.85, 0, 2.7], RED),
], { w: 248, h: 290, foot: 50, shadow: 0 });

/** A shaft of light that spreads from the middle of the left side. */
const beam = () => paint(256, 128, (x, y) => {
    const off = Math.abs(y - 64) / (3 + x * 0.235);
    return off < 1 ? [255, 255, 255, 255 * (1 - off * off) ** 2 * (1 - x / 256) ** 1.3] : null;
});

const arrow = () => paint(40, 40, (x, y) => {
    const off = Math.abs(y - 20);
    const inside = Math.min((38 - x) * 0.48 - off, (x - 12 + off / 2) * 0.9);
    return inside > 0 ? hex(inside > 2 ? PANE : 0x231a33) : null;
});

export const FIGURES = { lighthouse, cottage, beacon, oil, wraith, ship, beam, arrow };
