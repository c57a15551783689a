// What a player meets in the page.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { after, afterEach, test } from 'node:test';
import { longWave, openBrowser, packGame, source } from './browser.js';

const browser = await openBrowser();
after(browser.close);
let page;
afterEach(() => page.context().close());

const reporter = packGame('reporter', {
    'hum.ogg': readFileSync(`${source}/tests/script/hum.ogg`),
    'main.js': `
        $.window.size(200, 150);
        $.world.color('#204060');
        $.store.load();
        const field = $('<ui.field>', { x: 100, y: 130, w: 100 }).on('submit', () => {
            $.log('typed', field.value());
        });
        for (const type of ['keydown', 'mousedown', 'wheel', 'connect']) {
            $.input.on(type, (e) => $.log(type, e.key ?? '', Math.round(e.x), Math.round(e.y)));
        }
        $.update(() => {
            if ($.time.frame() === 2) $.log('ready', $.store.get('visits', 0));
            if ($.input.pressed('s')) $.store.set('visits', 7).save();
            if ($.input.pressed('m')) $.sound.play('hum.ogg', { loop: true });
            if ($.input.pressed('t')) $.log('tick', $.time.frame());
            if ($.input.pressed('f')) $.window.fullscreen(true);
            if ($.input.pressed('g')) $.log('fullscreen', $.window.fullscreen());
            if ($.input.pressed('r')) $.log('render', $.debug.render().info);
            if ($.input.pressed('gamepad.b')) $.log('stick', $.input.gamepad().leftX);
            if ($.input.pressed('q')) $.quit();
        });`,
});

async function start(path = `${reporter}/`, options) {
    page = await browser.visit(path, options);
    await page.said('ready');
}

async function ask(key, answer) {
    await page.keyboard.press(key);
    return (await page.said(answer)).slice(answer.length + 1);
}

test('the keyboard, the mouse and text entry', async () => {
    await start();
    await ask('ArrowLeft', 'keydown left');
    await page.mouse.click(100, 60, { button: 'right' });
    await page.said('mousedown mouse.right 50 30');
    await page.mouse.wheel(0, -200);
    await page.said('wheel  0 2');
    await page.mouse.click(200, 260);
    await page.waitForFunction(() => document.activeElement.tagName === 'TEXTAREA');
    await page.keyboard.type('Abx');
    await page.keyboard.press('Backspace');
    await page.keyboard.insertText('ж日');
    assert.equal(await ask('Enter', 'typed'), 'Abж日');
});

test('a finger, on a dense display', async () => {
    await start(undefined, { hasTouch: true, deviceScaleFactor: 2 });
    await page.touchscreen.tap(300, 100);
    await page.said('mousedown mouse.left 150 50');
    const { scene_w: width, simd, threads } = JSON.parse(await ask('r', 'render'));
    assert.deepEqual([width, simd, threads], [800, 'wasm', 1]);
});

test('a gamepad', async () => {
    await start(undefined, {
        prepare: () => {
            const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
            globalThis.pad = { index: 3, axes: [1, 0, 0, 0], buttons };
            navigator.getGamepads = () => [null, null, null, globalThis.pad];
        },
    });
    await page.evaluate(() => (globalThis.pad.buttons[1].pressed = true));
    await page.said('stick 1');
});

test('a save survives a reload', async () => {
    await start();
    await ask('s', 'keydown');
    await page.keyboard.press('q');
    await page.getByRole('button', { name: 'Play again' }).click();
    await page.said('ready 7');
});

/** Keys count only once the game runs. */
const SAYS_READY = "$.time.after(1, () => $.log('ready'));";

function spyOnSpeaker() {
    const { start: play } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
        if (this.buffer.getChannelData(0).some((it) => it > 0.05)) console.log('audible');
        play.call(this, when);
    };
}

test('sound plays after a gesture', async () => {
    await start(undefined, { prepare: spyOnSpeaker });
    await ask('m', 'audible');
});

test('a sound that no browser decodes is heard too', async () => {
    const sun = Buffer.alloc(8024, Buffer.of(0, 0, 0, 0, 90, 90, 90, 90));
    [0x2e736e64, 24, 8000, 2, 8000, 1].forEach((field, i) => sun.writeUInt32BE(field, 4 * i));
    const main = `${SAYS_READY} $.input.on('keydown', () => $.sound.play('sun.wav'));`;
    await start(`${packGame('rare', { 'sun.wav': sun, 'main.js': main })}/`,
        { prepare: spyOnSpeaker });
    await ask('a', 'audible');
});

test('a sound that was too long to decode ahead is heard too', async () => {
    const game = packGame('long', {
        'a.wav': longWave(),
        'b.wav': longWave().fill(9, 99, 199),
        'main.js': `${SAYS_READY}
            $.input.on('keydown', (e) => $.sound.play(e.key === 'a' ? 'a.wav' : 'b.wav'));`,
    });
    await start(`${game}/`, { prepare: spyOnSpeaker });
    await ask('b', 'audible');
});

test('the game stands still while its tab is hidden', async () => {
    await start();
    const setHidden = (value) => page.evaluate((hidden) => {
        Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
    }, value);
    await setHidden(true);
    await page.waitForTimeout(300);
    await page.keyboard.press('t');
    await page.waitForTimeout(500);
    assert.deepEqual(page.lines, []);
    await setHidden(false);
    await page.said('tick');
});

test('full screen', async () => {
    await start();
    await page.keyboard.press('f');
    await page.waitForFunction(() => document.fullscreenElement);
    await page.waitForTimeout(300);
    assert.equal(await ask('g', 'fullscreen'), 'true');
});

test('an isolated page has a thread for each core', async () => {
    await start(`isolated/${reporter}/`);
    const cores = await page.evaluate(() => navigator.hardwareConcurrency);
    assert.equal(JSON.parse(await ask('r', 'render')).threads, Math.min(cores, 8));
});

test("it plays inside another site's iframe", async () => {
    const other = browser.home.replace('127.0.0.1', 'localhost');
    writeFileSync('frame.html',
        `<body style="margin:0"><iframe src="${other}/${reporter}/" width="400" height="300"
            style="border:0"></iframe>`);
    await start('frame.html');
    await page.mouse.click(20, 20);
    await ask('x', 'keydown x');
});

test('a slow device gets fewer pixels', async () => {
    const main = `let least = Infinity;
        $.render(() => {
            const { scene_w: w } = $.debug.render().info, start = $.time.perfNow();
            while ($.time.perfNow() - start < 30 * (w / 400) ** 2);
            if ($.time.frame() > 5 && w < least) $.log((least = w) < 300 ? 'fewer' : 'ready');
        });`;
    await start(`${packGame('slow', { 'main.js': main })}/`);
    await page.said('fewer');
});

test('an error shows with its file and line, and a name stays text', async () => {
    const name = '<img src=x onerror=alert(1)> "&amp; {{settings}}';
    page = await browser.visit(`${packGame('broken', {
        'main.js': "import { hurt } from 'lib/foe.js';\n" +
            "$.input.on('keydown', hurt); $.log('ready');",
        'lib/foe.js': "export function hurt() {\n    $('<rect>').colr('<b>red</b>');\n}",
    }, '--name', name)}/`);
    await page.said('ready');
    assert.equal(await page.title(), name);
    await page.locator('.diorama:focus').press('x');
    assert.equal(await page.getByRole('alert').textContent(),
        'lib/foe.js:2: TypeError: .colr is not a function; did you mean .color?');
    assert.equal(await page.locator('img, b').count(), 0);
});

test('a browser that lacks something is told what', async () => {
    page = await browser.visit(`${reporter}/`,
        { prepare: () => (WebAssembly.validate = () => false) });
    assert.equal(await page.getByRole('alert').textContent(),
        'This browser lacks WebAssembly SIMD.');
});
