// The site, as a visitor uses it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { after, test } from 'node:test';
import { EVENT, FIRST_MOUSE_BUTTON, KEYS } from '../../web/engine/events.js';
import { build, diorama, openBrowser, source } from './browser.js';

if (!existsSync(`${build}/site/index.html`)) {
    console.log('skipped: there is no site; make site makes it');
    process.exit(77);
}
symlinkSync(`${build}/site`, 'site');
const browser = await openBrowser();
after(browser.close);

const DESKTOP = { viewport: { width: 1000, height: 700 } };
const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
const FOX = `${source}/examples/running/fox.png`;

async function started(page) {
    const cover = await page.waitForSelector('.diorama-cover:is([hidden], :has(pre))',
        { state: 'attached' });
    assert.equal(await cover.isVisible() && await cover.textContent(), false);
}

/** Waits until an element looks otherwise than it did. */
async function changes(page, selector, before) {
    for (let tries = 0; tries < 100; tries++) {
        if (!before.equals(await page.locator(selector).screenshot())) return;
    }
    assert.fail(`${selector} did not change`);
}

async function downloaded(page, button) {
    const [download] = await Promise.all([page.waitForEvent('download'), page.click(button)]);
    await download.saveAs(download.suggestedFilename());
    return download.suggestedFilename();
}

test('every page fits a phone, and loads all that it asks for', async () => {
    for (const path of ['', 'baker/', 'playground/', 'play/#lantern']) {
        const page = await browser.visit(`site/${path}`, PHONE);
        if (path.startsWith('play')) await started(page);
        assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 360, path);
        assert.deepEqual(page.lines, [], path);
        await page.close();
    }
});

for (const name of ['showcase', 'lantern', 'squad', 'prince']) {
    test(`${name} runs, and answers its buttons`, async () => {
        const page = await browser.visit(`site/play/#${name}`, PHONE);
        await started(page);
        const before = await page.locator('#stage').screenshot();
        if (name !== 'showcase') await page.tap('.disc', { position: { x: 75, y: 140 } });
        await changes(page, '#stage', before);
        assert.deepEqual(page.lines, []);
        await page.close();
    });
}

/** In the page: `sent` gets each event that the engine is sent. */
function spyOnInput() {
    const { postMessage } = Worker.prototype;
    globalThis.sent = [];
    Worker.prototype.postMessage = function (message, ...rest) {
        if (message.name === 'send') globalThis.sent.push(message.args[0]);
        postMessage.call(this, message, ...rest);
    };
}

test('a thumb slides between arrows, and Send makes one right click', async () => {
    const page = await browser.visit('site/play/#squad', { ...PHONE, prepare: spyOnInput });
    await started(page);
    const touches = await page.context().newCDPSession(page);
    const { x, y } = await page.locator('.disc').boundingBox();
    await page.evaluate('sent.length = 0');
    const slide = [['Start', 140, 75], ['Move', 130, 130], ['Move', 75, 140], ['End']];
    for (const [type, ...at] of slide) {
        const touchPoints = at.length ? [{ x: x + at[0], y: y + at[1] }] : [];
        await touches.send('Input.dispatchTouchEvent', { type: `touch${type}`, touchPoints });
    }
    await page.tap('button:text("Send")');
    for (const left of [100, 200]) await page.tap('#stage', { position: { x: left, y: 150 } });
    const { keyDown, keyUp, mouseMove, touchDown, touchUp } = EVENT;
    const [right, down] = [KEYS.get('ArrowRight'), KEYS.get('ArrowDown')];
    const click = FIRST_MOUSE_BUTTON + 2;
    const sent = (await page.evaluate('sent')).map((it) => [it[0], it[1] || it[5]]);
    assert.deepEqual(sent.filter(([, keyOrX]) => keyOrX), [
        [keyDown, right], [keyDown, down], [keyUp, right], [keyUp, down],
        [mouseMove, 100], [mouseMove, 100], [keyDown, click], [mouseMove, 100], [keyUp, click],
        [touchDown, 200], [touchUp, 200],
    ]);
    await page.close();
});

test("the prince's quicksave is there after a reload", async () => {
    const page = await browser.visit('site/');
    const play = (...flags) => page.evaluate(async (words) => {
        const engine = await import('./engine/page.js');
        globalThis.game = engine.play(document.querySelector('main'), {
            name: 'prince', program: 'prince', id: 'prince',
            arguments: ['--saves', '/saves', ...words],
        });
    }, flags);
    await play('--level', '2');
    await started(page);
    await page.locator('.diorama').press('F5', { delay: 200 });
    await page.waitForTimeout(500);
    await page.reload();
    await play('--headless', '--replay', '/saves/built-in/slot-1.save');
    assert.equal((await page.evaluate('game.outcome')).status, 0, page.lines.join());
    await page.close();
});

test('the games in C reach the pictures that they do on the desktop', async () => {
    const page = await browser.visit('site/');
    const flags = ['--headless', '--backend', 'soft', '--seed', '5', '--frames', '200'];
    for (const program of ['squad', 'prince']) {
        const level = program === 'prince' ? ['--level', '1'] : [];
        const words = [...flags, ...level, '--screenshot', 'last.png'];
        execFileSync(`${build}/diorama-${program}`, words);
        const settings = { name: program, program, arguments: words, results: ['last.png'] };
        const outcome = await page.evaluate(async ([given, native]) => {
            const { play } = await import('./engine/page.js');
            const { error, files } = await play(document.body, given).outcome;
            if (error) return error;
            const [ours, theirs] = await Promise.all([files['last.png'], Uint8Array.from(native)]
                .map(async (bytes) => {
                    const image = await createImageBitmap(new Blob([bytes]));
                    const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
                    pen.drawImage(image, 0, 0);
                    return pen.getImageData(0, 0, image.width, image.height).data.join();
                }));
            return ours === theirs;
        }, [settings, [...readFileSync('last.png')]]);
        assert.equal(outcome, true, program);
    }
    await page.close();
});

test('the playground runs an edit, names a wrong line, and keeps the edit', async () => {
    const page = await browser.visit('site/playground/#sheet', DESKTOP);
    await started(page);
    const original = await page.inputValue('#code');
    await page.fill('#code', `${original}console.log('<b>', $('sprite').length);\n`);
    await page.waitForSelector('#log div:text-is("<b> 4")');
    for (const slip of ['nothing();', 'const = 3;']) {
        await page.fill('#code', `// one\n// two\n${slip}\n`);
        const kind = slip[0] === 'n' ? 'ReferenceError' : 'SyntaxError';
        await page.waitForSelector(`#log .error:has-text("main.js:3: ${kind}")`);
        assert.equal(await page.textContent('.line.wrong'), `${slip}\n`);
    }
    await page.reload();
    await page.waitForSelector('#log .error');
    page.on('dialog', (dialog) => dialog.accept());
    await page.click('#reset');
    await page.waitForSelector('#log', { state: 'hidden' });
    await started(page);
    assert.equal(await page.inputValue('#code'), original);
    await page.close();
});

test('the baker finds the grid, and gives the character that the command does', async () => {
    const page = await browser.visit('site/baker/', DESKTOP);
    page.on('request', (request) => assert.equal(request.method(), 'GET'));
    const mouse = await page.context().newCDPSession(page);
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
        await mouse.send('Input.dispatchDragEvent',
            { type, x: 300, y: 250, data: { items: [], files: [FOX], dragOperationsMask: 1 } });
    }
    await page.waitForSelector('#grid-size:text("9 × 8 cells")');
    await page.fill('#clips [aria-label=Name]', 'run');
    await page.fill('#clips [aria-label="The first frame"]', '1');
    await page.fill('#clips [aria-label="The last frame"]', '2');
    await page.click('#bake');
    await page.waitForSelector('#result');
    await changes(page, '#character', await page.locator('#character').screenshot());

    diorama('real2d', 'bake', FOX, '--cell', '128x128', '--yaws', '0,45,90,135,180,225,270,315',
        '--clip', 'run=1-2', '-o', 'native.r2d4');
    diorama('real2d', 'export', 'native.r2d4', '--steps', '16', '-o', 'native.png');
    const character = await downloaded(page, '#save');
    for (const file of [character, 'native.r2d4']) {
        diorama('real2d', 'render', file, '--clip', 'run', '--yaw', '20', '-o', `${file}.png`);
    }
    assert.deepEqual(readFileSync(`${character}.png`), readFileSync('native.r2d4.png'));
    const header = (file) => readFileSync(file).subarray(0, 24);
    assert.deepEqual(header(await downloaded(page, '#save-sheet')), header('native.png'));
    const { meta } = JSON.parse(readFileSync(await downloaded(page, '#save-json')));
    assert.deepEqual([meta.image, meta.frameTags.length], ['fox-16.png', 16]);
    await page.close();
});

test('the baker takes layered art, can be stopped, and names a bad file', async () => {
    const page = await browser.visit('site/baker/', DESKTOP);
    const files = [
        ['<i>hero.kra', 'PK', '<i>hero.kra: is a Krita file'],
        ['cut.png', readFileSync(FOX).subarray(0, 9000), 'cut.png: damaged PNG'],
        ['empty.psd', '', 'empty.psd: is not a Photoshop file'],
    ];
    for (const [name, content, message] of files) {
        await page.setInputFiles('#files', { name, mimeType: 'x/x', buffer: Buffer.from(content) });
        await page.waitForSelector(`#trouble:has-text("${message}")`);
    }
    await page.setInputFiles('#files', `${source}/tests/fuzz/cases/psd/runs.psd`);
    await page.waitForSelector('#layout');
    await page.setInputFiles('#files', `${source}/examples/showcase/art/source/keeper.ora`);
    await page.waitForSelector('#opened:text("keeper.ora")');
    assert.ok(await page.isHidden('#layout'));
    await page.click('#bake');
    await page.waitForFunction('document.getElementById("progress").value > 0');
    await page.click('#stop');
    assert.ok(await page.isEnabled('#bake') && await page.isHidden('#trouble'));
    await page.close();
});
