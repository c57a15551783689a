// Runs tests one after another in a game, each from an empty world.
const tests = [];
export const test = (name, body) => tests.push({ name, body });

const waiting = [];
$.update(() => waiting.splice(0).forEach((resume) => resume()));

/** Resolves in a later tick, when what was asked for so far has been drawn. */
export async function frames(count = 1) {
    while (count-- > 0) await new Promise((resume) => waiting.push(resume));
}

export function equal(actual, expected) {
    const [a, b] = [actual, expected].map((value) => JSON.stringify(value));
    if (a !== b) throw new Error(`got ${a}, expected ${b}`);
}

/** For numbers, and arrays or objects of them. */
export function near(actual, expected, tolerance = 1e-4) {
    const pairs = typeof expected === 'number'
        ? [[actual, expected]]
        : Object.keys(expected).map((key) => [actual[key], expected[key]]);
    if (!pairs.every(([a, b]) => Math.abs(a - b) <= tolerance)) equal(actual, expected);
}

export function throws(body, Kind, text = '') {
    try {
        body();
    } catch (error) {
        if (error instanceof Kind && error.message.includes(text)) return;
        throw error;
    }
    throw new Error(`expected a ${Kind.name}`);
}

/** [r, g, b] in the last frame. */
export function pixel(x, y) {
    const at = (y * $.gfx.size().w + x) * 4;
    return [...$.gfx.pixels().subarray(at, at + 3)];
}

export const BLACK = [0, 0, 0], WHITE = [255, 255, 255];
export const RED = [255, 0, 0], GREEN = [0, 255, 0], BLUE = [0, 0, 255];

/** A mesh. z is one depth, or the left edge's and the right's. */
export function square(left, top, side, z, color = WHITE) {
    return new Float32Array([[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]].flatMap(
        ([u, v]) => [left + u * side, top + v * side, z[u] ?? z, u, v, ...color]));
}

$.ready(async () => {
    for (const { name, body } of tests) {
        await frames();
        $.log(name);
        await body();
        $('*').remove();
        $.world.sort('layer').color('black');
        $.camera.limits().zoom(1).at(200, 200);
    }
    $.log(`passed ${tests.length} tests`);
    $.quit();
});
