// Packs games into the current folder, serves that on loopback, and opens it in Chromium.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFile, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, extname, resolve, sep } from 'node:path';
import { chromium } from 'playwright-core';

export const { DIO_SOURCE_DIR: source, DIO_BUILD_DIR: build } = process.env;

export const diorama = (...args) =>
    execFileSync(`${build}/diorama`, args, { encoding: 'utf8', stdio: 'pipe' });

export function writeFiles(folder, files) {
    for (const [path, text] of Object.entries(files)) {
        mkdirSync(dirname(`${folder}/${path}`), { recursive: true });
        writeFileSync(`${folder}/${path}`, text);
    }
}

/** Gives the folder that it is served from. */
export function packGame(name, files, ...flags) {
    writeFiles(`games/${name}`, files);
    diorama('pack', `games/${name}`, '--target', 'web', '-o', name, ...flags);
    return name;
}

export const settingsOf = (folder) =>
    JSON.parse(/id="settings"[^>]*>(.*?)</.exec(readFileSync(`${folder}/index.html`, 'utf8'))[1]);

/** Two of these are more than is decoded before a game starts. It swells each second. */
export function longWave() {
    const frames = 17e6, wave = Buffer.alloc(44 + frames, 128);
    wave.write('RIFF....WAVEfmt ');
    [16, 0x10001, 8000, 8000, 0x80001].forEach((field, i) => wave.writeUInt32LE(field, 16 + 4 * i));
    wave.write('data', 36);
    wave.writeUInt32LE(36 + frames, 4);
    wave.writeUInt32LE(frames, 40);
    for (let i = 0; i < 8e5; i++) wave[44 + i] += (i % 8000 >> 7) * (i >> 3 & 1);
    return wave;
}

const TYPES = {
    '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.json': 'application/json',
    '.svg': 'image/svg+xml',
};
const ISOLATION = {
    'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** As plain as a static server can be. What is under /isolated/ has the headers for threads. */
async function serve() {
    const server = createServer(({ url }, response) => {
        const path = decodeURIComponent(new URL(url, 'http://127.0.0.1').pathname);
        const file = resolve(`.${path.replace(/^\/isolated/, '').replace(/\/$/, '/index.html')}`);
        if (!file.startsWith(resolve() + sep)) return response.writeHead(403).end();
        readFile(file, (error, bytes) => response.writeHead(error ? 404 : 200, {
            'Content-Type': TYPES[extname(file)] ?? 'application/octet-stream',
            ...path.startsWith('/isolated/') && ISOLATION,
        }).end(bytes));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return server;
}

export async function openBrowser() {
    const server = await serve();
    const browser = await chromium.launch({
        executablePath: process.env.CHROMIUM,
        args: ['--disable-gpu', '--disable-quic', '--no-first-run', '--disable-sync',
            '--disable-background-networking', '--disable-component-update',
            '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost'],
    });
    const home = `http://127.0.0.1:${server.address().port}`;
    return {
        home,
        /** `page.lines` is what it has printed, and `page.said` waits for such a line. */
        async visit(path, { prepare, ...options } = {}) {
            const context =
                await browser.newContext({ viewport: { width: 400, height: 300 }, ...options });
            context.setDefaultTimeout(120000);
            const page = await context.newPage();
            page.lines = [];
            page.on('console', (message) => page.lines.push(message.text()));
            page.on('pageerror', (error) => page.lines.push(`page error: ${error.stack}`));
            page.said = async (text) => {
                for (let tries = 0; tries < 1200; tries++) {
                    const found = page.lines.findIndex((line) => line.includes(text));
                    if (found >= 0) return page.lines.splice(0, found + 1).at(-1);
                    if (page.lines.some((line) => /page error|Error:|stopped/.test(line))) break;
                    await page.waitForTimeout(50);
                }
                throw new Error(`expected "${text}", and got:\n${page.lines.join('\n')}`);
            };
            if (prepare) await page.addInitScript(prepare);
            await page.goto(`${home}/${path}`);
            return page;
        },
        async close() {
            await browser.close();
            server.closeAllConnections();
            server.close();
        },
    };
}
