// Times drawing on one thread in Chromium against the desktop with SSE4. scripts/bench-web.sh runs
// it. The two take turns, and the best median of each counts, so a busy moment slows neither.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { build, diorama, openBrowser, settingsOf, source } from '../../tests/web/browser.js';

const ROUNDS = Number(process.env.ROUNDS ?? 3);
/** A scene gets this long in each round, after two frames to warm up. */
const ROUND_MS = 300;
const SSE4 = ['--simd', 'sse4', '--threads', '1'];

/** @param {string[]} words */
const bench = (...words) =>
    execFileSync(`${build}/diorama-bench`, words, { encoding: 'utf8', stdio: 'pipe' });
/** The name comes first in a row, and the median third. @param {string} printed */
const rowsOf = (printed) =>
    printed.split('\n').map((line) => line.split('\t')).filter((row) => Number(row[2]) > 0);

cpSync(`${source}/games/lantern`, 'game', { recursive: true, dereference: true });
renameSync('game/main.js', 'game/game.js');
writeFileSync('game/main.js', readFileSync(`${source}/bench/web/lantern.js`));
diorama('pack', 'game', '--target', 'web', '-o', 'lantern');
cpSync(`${build}/web/modules`, 'lantern/engine', { recursive: true });
writeFileSync('index.html', `<!doctype html><link rel="stylesheet" href="lantern/engine/page.css">
    <link rel="icon" href="data:,"><body style="margin: 0; height: 100vh">`);

const browser = await openBrowser();
const plain = await browser.visit('', { viewport: { width: 1280, height: 720 } });
const isolated = await browser.visit('isolated/'); // its clock is finer

/** Gives what it has printed. @param {object} settings @returns {Promise<string>} */
const play = (settings, page = plain) => page.evaluate(async (given) => {
    const engine = await import('./lantern/engine/page.js'), lines = [];
    const game = engine.play(document.body,
        { ...given, folder: 'lantern', print: (line) => lines.push(line) });
    const { status } = await game.outcome;
    game.stop();
    if (status) throw new Error(lines.join('\n'));
    return lines.join('\n');
}, settings);
/** @param {string[]} words */
const benchInPage = (...words) =>
    play({ name: 'bench', program: 'bench', arguments: words }, isolated);

/** @type {number[]} */
const ratios = [];

/** @param {() => string} native @param {() => Promise<string>} web */
async function race(native, web) {
    /** @type {Record<string, number[]>} */
    const best = {};
    for (let turn = 0; turn < 2 * ROUNDS; turn++) {
        for (const [name, , median] of rowsOf(await [native, web][turn % 2]())) {
            const pair = (best[name] ??= [Infinity, Infinity]);
            pair[turn % 2] = Math.min(pair[turn % 2], Number(median));
        }
    }
    for (const [name, [desktop, chromium]] of Object.entries(best)) {
        ratios.push(chromium / desktop);
        const figures = [desktop, chromium, chromium / desktop];
        console.log(name.padEnd(24) + figures.map((it) => it.toFixed(2).padStart(10)).join(''));
    }
}

/** @param {string} scene */
async function raceScene(scene) {
    const words = [scene, '--tsv', '--only', 'diorama-1t', '--frames'];
    const [[, , median]] = rowsOf(bench(...words, '3', ...SSE4));
    const frames = String(Math.max(Math.round(ROUND_MS / Number(median)), 9));
    await race(() => bench(...words, frames, ...SSE4), () => benchInPage(...words, frames));
}

async function raceLantern() {
    const settings = settingsOf('lantern'), flags = ['--headless', '--frames', '1000'];
    await race(() => diorama('run', 'game', '--backend', 'soft', ...flags, ...SSE4),
        () => play({ ...settings, arguments: flags }));
    const rows = rowsOf(await play({ ...settings, arguments: ['--seed', '0'] }));
    return rows.map(([name, width, , rate]) => `${name} in a page of 1280x720: ` +
        `${Number(rate).toFixed(1)} frames a second, at least ${width} pixels wide`);
}

try {
    const listed = (await benchInPage('--list')).matchAll(/^(\S+).*\n.* diorama-1t\b/gm);
    const scenes = process.argv.length > 2
        ? process.argv.slice(2) : [...[...listed].map(([, name]) => name), 'lantern'];
    console.log(`${'median ms a frame'.padEnd(24)}      SSE4  Chromium     takes`);
    for (const scene of scenes.filter((it) => it !== 'lantern')) await raceScene(scene);
    const rates = scenes.includes('lantern') ? await raceLantern() : [];
    const mean = ratios.reduce((a, b) => a * b) ** (1 / ratios.length);
    console.log([`geometric mean: ${mean.toFixed(2)}`, ...rates].join('\n'));
} finally {
    await browser.close();
}
