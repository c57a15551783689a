// It is the same game: the desktop records each, and the browser replays that to the same state
// hashes, output and picture.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { diorama, longWave, openBrowser, settingsOf, source, writeFiles } from './browser.js';

const browser = await openBrowser();
after(browser.close);
writeFileSync('index.html', '<!doctype html><link rel="icon" href="data:,">');
cpSync(`${source}/examples`, 'examples', { recursive: true, dereference: true });
cpSync(`${source}/games/lantern`, 'examples/lantern', { recursive: true });

/** In the page. Gives how many pixels differ, with the outcome and what was printed. */
async function replay({ name, settings }) {
    const { play } = await import(`./${name}/engine/page.js`);
    const fetched = async (file) => new Uint8Array(await (await fetch(file)).arrayBuffer());
    const printed = [];
    const { status, error, files } = await play(document.body, {
        ...settings,
        folder: name,
        arguments: ['--headless', '--replay', '/in.replay', '--screenshot', '/out.png'],
        files: { '/in.replay': await fetched(`${name}.replay`) },
        results: ['/out.png'],
        print: (line, isError) => isError || printed.push(`${line}\n`),
    }).outcome;
    if (error) return { error };
    const [ours, native] = await Promise.all([files['/out.png'], await fetched(`${name}.png`)]
        .map(async (bytes) => {
            const image = await createImageBitmap(new Blob([bytes]));
            const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
            pen.drawImage(image, 0, 0);
            return new Uint32Array(pen.getImageData(0, 0, image.width, image.height).data.buffer);
        }));
    const differing = ours.length === native.length
        ? ours.filter((pixel, i) => pixel !== native[i]).length : Infinity;
    return { status, differing, printed: printed.join(''), picture: [...files['/out.png']] };
}

async function compare(name, game, { frames = 60, home = '', prepare } = {}) {
    const flags = ['--headless', '--backend', 'soft', '--screenshot', `${name}.png`];
    const printed = diorama('run', game, ...flags,
        '--frames', frames, '--seed', 7, '--record', `${name}.replay`);
    diorama('pack', game, '--target', 'web', '-o', name);
    const page = await browser.visit(home, { prepare });
    const { picture, differing, ...result } =
        await page.evaluate(replay, { name, settings: settingsOf(name) });
    await page.context().close();
    if (differing) writeFileSync(`${name}.web.png`, Uint8Array.from(picture));
    assert.deepEqual(result, { status: 0, printed });
    assert.equal(differing, 0, 'pixels differ');
}

for (const entry of readdirSync('examples')) {
    const game = `examples/${entry}`;
    if (!entry.endsWith('.js') && !existsSync(`${game}/main.js`)) continue;
    test(game, () => compare(entry.replace('.', '-'), game));
}

test('on several threads', () => compare('threads', 'examples/lantern', { home: 'isolated/' }));

test('with no relaxed SIMD', () => compare('strict', 'examples/lantern', {
    prepare() {
        const { compile, validate } = WebAssembly;
        WebAssembly.validate = (bytes) => !bytes.includes(129) && validate(bytes);
        WebAssembly.compile = (bytes) => {
            const ending = new TextDecoder().decode(bytes.subarray(-1e6));
            const [, at, opcode] = /"relaxed":\[\[(\d+),(\d+)/.exec(ending).map(Number);
            const isRelaxed = new DataView(bytes.buffer).getUint16(at, true) === opcode;
            return isRelaxed ? Promise.reject(new Error('it is relaxed')) : compile(bytes);
        };
    },
}));

test('sounds that are too long to decode ahead have their loudness at once', async () => {
    writeFiles('long-game', {
        'a.wav': longWave(),
        'b.wav': longWave().fill(9, 999, 1999),
        'hum.mp3': readFileSync(`${source}/tests/script/hum.mp3`),
        'main.js': `const voices = ['a.wav', 'b.wav', 'hum.mp3'].map((it) => $.sound.play(it));
            $.update(() => $.log(voices.map((it) => [it.level(), it.playing()])));`,
    });
    await compare('long', 'long-game');
});

test('2,000 ticks of rooms, enemies and sound', async () => {
    cpSync(`${source}/tests/workflow/rooms`, 'rooms-game', { recursive: true });
    cpSync(`${source}/tests/script/hum.ogg`, 'rooms-game/hum.ogg');
    await compare('rooms', 'rooms-game', { frames: 2000 });
});

test('modules, promises, maths and errors', async () => {
    writeFiles('language-game', {
        'main.js': readFileSync(`${source}/tests/web/language.js`),
        'части/a b.js': "import '../main.js'; import n from '../data.json'; " +
            "export default n.lives;",
        'late.js': '$.log("late", $.time.frame()); await $.time.wait(50); export const it = 5;',
        'throws.js': 'throw new Error("thrown");',
        'data.json': '\ufeff{"lives": 9}',
    });
    await compare('language', 'language-game');
});
