// The flat tiles: a row of sea, then a row for each terrain. A terrain's tile is numbered by the
// corners that it covers: 1 top, 2 right, 4 bottom and 8 left. Tile 0 is a second kind of 15.
import { hash, hex, paint, sheet, TURN } from './picture.js';

/** A little larger than a cell, so that neighbours overlap and no seam shows when filtered. */
export const GROUND_SIZE = { w: 136, h: 72 };
export const SEA_FRAMES = 8;
const OVERLAP = 0.03;

/** `colorAt` gets the place in the cell, and the pixel. */
const tile = (colorAt) => paint(GROUND_SIZE.w, GROUND_SIZE.h, (x, y) => {
    const across = (x - GROUND_SIZE.w / 2) / 128, down = (y - GROUND_SIZE.h / 2) / 64;
    const u = 0.5 + down + across, v = 0.5 + down - across;
    if (Math.max(Math.abs(u - 0.5), Math.abs(v - 0.5)) > 0.5 + OVERLAP) return null;
    const color = colorAt(u, v, x, y);
    return color ? hex(color) : null;
});

/** Whether a pixel is in one of some marks, which keep clear of the tile's edge. */
function isMarked(count, seed, x, y, shape) {
    for (let i = 0; i < count; i++) {
        const u = 0.18 + 0.64 * hash(i, seed), v = 0.18 + 0.64 * (i + 0.5) / count;
        if (shape(x - 68 - (u - v) * 64, y - 4 - (u + v) * 32, i)) return true;
    }
    return false;
}

const sea = (number) => tile((u, v, x, y) =>
    (isMarked(2, number >> 3, x, y, (dx, dy, i) => {
        const phase = (number / SEA_FRAMES + i / 2) * TURN, half = 10 + 8 * Math.sin(phase);
        return Math.abs(dy - Math.sin(dx / 4 + phase) * 1.3) < 1.3 * (1 - (dx / half) ** 2);
    }) ? 0x5d9ccc : 0x27609c));

const tuft = (dx, dy) => dy < 0 && dy > -7 &&
    [-1, 0, 1].some((k) => Math.abs(dx - k * (2.2 - dy * 0.4)) < 1.2 + dy / 7);

function cobbles(u, v) {
    let [first, second, tone] = [9, 9, 0];
    for (let i = 0; i < 9; i++) {
        const x = Math.floor(u * 4) + i % 3 - 1, y = Math.floor(v * 4) + (i / 3 | 0) - 1;
        const away = Math.hypot(x + 0.2 + hash(x & 3, y & 3) * 0.6 - u * 4,
            y + 0.2 + hash(x & 3, y & 3, 1) * 0.6 - v * 4);
        if (away < first) [first, second, tone] = [away, first, hash(x & 3, y & 3, 2)];
        else second = Math.min(second, away);
    }
    return second - first < 0.11 || first > 0.62 ? 0x8a7460
        : tone < 0.3 ? 0xb0a08e : tone < 0.7 ? 0xbdb09c : 0xa69888;
}

/** Each `colorAt` gets how far inside the terrain's edge a point is, which is at most 0.5. */
export const TERRAINS = [
    { name: 'Shallows', colorAt: (depth) => depth > 0 && (depth < 0.25 ? 0x2d74a8 : 0x3789b4) },
    { name: 'Sand',
        colorAt(depth, u, v, x, y, seed) {
            if (depth < 0.1) {
                return depth > 0 ? 0xc4ac7c : depth > -0.08 ? 0xe4f6f4 : depth > -0.27 && 0x55b4c4;
            }
            const speck = (dx, dy) => Math.hypot(dx, dy * 2) < 1.8;
            return isMarked(6, seed, x, y, speck) ? 0xc4ac7c : 0xe2cc98;
        } },
    { name: 'Grass',
        colorAt(depth, u, v, x, y, seed) {
            depth += 0.035 * Math.abs(Math.sin((u - v) * TURN * 3));
            if (depth < 0.07) return depth > 0 && 0x3f7f4c;
            if (isMarked(3, seed, x, y, tuft)) return 0x478c50;
            return isMarked(2, seed + 40, x, y, tuft) ? 0x84c070 : 0x5fa55c;
        } },
    { name: 'Path',
        colorAt: (depth, u, v) =>
            depth > -0.12 && (depth < -0.06 ? 0x478c50 : depth < 0 ? 0x8a7460 : cobbles(u, v)) },
];

const terrainTile = ({ colorAt }, number) => tile((u, v, x, y) => {
    const corners = number || 15;
    const [s, t] = [u, v].map((share) => share * share * (3 - 2 * share));
    const cover = [(1 - s) * (1 - t), s * (1 - t), s * t, (1 - s) * t]
        .reduce((sum, weight, i) => sum + weight * ((corners >> i) & 1), 0);
    const ripple = Math.sin(u * TURN) * Math.cos(v * TURN) * 0.05 + Math.sin(v * TURN) * 0.04;
    return colorAt(cover - 0.5 + ripple, u, v, x, y, number);
});

const row = (make) => Array.from({ length: 16 }, (_, number) => make(number));
export const ground = () => sheet([
    ...row(sea), ...TERRAINS.flatMap((terrain) => row((number) => terrainTile(terrain, number))),
], 16);
