// Plays a packed game in an element of a page. The engine and the game run in worker.js.
import { compile, hasSimd } from './compile.js';
import { gamepads } from './gamepads.js';
import { followKeys, followPointers } from './input.js';
import { decodeSound, Speaker } from './speaker.js';
import { Stage } from './stage.js';

/**
 * `diorama pack` writes the first group.
 * @typedef {object} Settings
 * @property {string} name
 * @property {string} [id] of its saves
 * @property {Record<string, number>} [sizes] of the files to load, for the bar
 *
 * @property {string} [folder] the address of game.pack and game/: by default the page's
 * @property {string} [main] a script to run in place of the game's first
 * @property {string} [program] the module, beside this file, of a game in C, which has no pack
 * @property {() => void} [restart] in place of loading the page again
 * @property {string[]} [arguments] flags, as for `diorama run`
 * @property {Record<string, Uint8Array>} [files] for those flags to read
 * @property {string[]} [results] files that those flags write, to be given back
 * @property {(line: string, isError: boolean) => void} [print] in place of the console
 */
/** @typedef {{status: number, error?: string, files?: Record<string, Uint8Array>}} Outcome */

const TIME_LIMIT_SECONDS = 10;

function whatIsLacking() {
    const features = {
        WebAssembly: typeof WebAssembly === 'object',
        'WebAssembly SIMD': typeof WebAssembly === 'object' && hasSimd(),
        'workers': typeof Worker === 'function',
        OffscreenCanvas: 'transferControlToOffscreen' in HTMLCanvasElement.prototype,
        'Web Audio': typeof AudioContext === 'function',
    };
    return Object.entries(features).filter(([, present]) => !present).map(([name]) => name);
}

/** @param {URL} address @param {(bytes: number) => void} count */
async function download(address, count) {
    const response = await fetch(address);
    if (!response.ok || !response.body) throw new Error(`${address} gave ${response.status}`);
    const counter = new TransformStream({
        transform: (piece, out) => (count(piece.length), out.enqueue(piece)),
    });
    return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

/** @param {Stage} stage @param {Settings} settings */
async function load({ bar }, { sizes = {}, folder = '.', program }) {
    const module = program ?? 'diorama';
    const home = new URL(folder.replace(/\/?$/, '/'), document.baseURI);
    const own = program ? [] : ['game.pack', 'sounds.json', 'sounds.bin'];
    bar.max = [`${module}.wasm`, ...own].reduce((sum, name) => sum + (sizes[name] ?? 1), 0);
    /** @param {number} bytes */
    const count = (bytes) => (bar.value += bytes);
    const [engine, pack = new Uint8Array(), ...sounds] = await Promise.all([
        download(new URL(`${module}.wasm`, import.meta.url), count).then(compile),
        ...own.map((name) => download(new URL(name, home), count)),
    ]);
    const glue = new URL(`${module}.js`, import.meta.url).href;
    return { ...engine, pack, sounds, glue, base: new URL('game/', home).href };
}

/**
 * Joins the page's devices to a worker's calls.
 * @param {Stage} stage @param {(name: string, ...args: unknown[]) => void} tell
 * @param {AbortSignal} signal which ends it
 */
function connectDevices(stage, tell, signal) {
    /** @type {import('./events.js').Send} */
    const send = (kind, { key = 0, player = 0, axis = 0, character = 0, x = 0, y = 0 } = {}) =>
        tell('send', [kind, key, player, axis, character, x, y]);
    const pads = gamepads(send);
    /** @type {Speaker | undefined} */
    let speaker;
    let shown = '';
    function everyFrame() {
        if (signal.aborted) return speaker?.close();
        requestAnimationFrame(everyFrame);
        pads.poll();
        const { display } = stage; // no event tells of every change of density
        if (shown !== (shown = JSON.stringify(display))) tell('setDisplay', display);
    }
    function followVisibility() {
        tell('setHidden', document.hidden);
        speaker?.pause(document.hidden);
    }
    for (const gesture of ['keydown', 'pointerdown', 'pointerup']) {
        stage.root.addEventListener(gesture, () => speaker?.wake());
    }
    return {
        started() {
            followKeys(stage.root, stage.field, send, (labels) => tell('setLabels', labels));
            followPointers(stage.surface, send);
            document.addEventListener('visibilitychange', followVisibility, { signal });
            followVisibility();
            everyFrame();
            stage.cover.hidden = true;
            if (document.activeElement === document.body) stage.focus();
        },
        rumble: pads.rumble,
        /** @param {number} rate */
        openSpeaker(rate) {
            speaker?.close();
            speaker = new Speaker(rate, (frames) => tell('mix', frames));
        },
        /** @param {Float32Array} samples */
        mixed: (samples) => speaker?.accept(samples),
        /**
         * @param {number} ticket @param {Uint8Array<ArrayBuffer>} bytes @param {number[]} format
         */
        decode: async (ticket, bytes, format) =>
            tell('decoded', ticket, await decodeSound(bytes, format).catch(() => null)),
        /** @param {string} text */
        setClipboard: (text) => navigator.clipboard?.writeText(text).catch(() => {}),
        /** @param {string} title */
        setTitle(title) {
            stage.canvas.ariaLabel = title;
            if (stage.root.parentElement === document.body) document.title = title;
        },
    };
}

/**
 * @param {Stage} stage @param {Settings} settings @param {AbortSignal} signal
 * @returns {Promise<Outcome>}
 */
async function run(stage, { print, ...settings }, signal) {
    const loaded = await load(stage, settings);
    signal.throwIfAborted();
    const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
    /** @param {string} name @param {unknown[]} args */
    const tell = (name, ...args) => worker.postMessage({ name, args });
    const canvas = stage.canvas.transferControlToOffscreen();
    const order = { ...loaded, settings, canvas, display: stage.display };
    worker.postMessage({ name: 'play', args: [order] }, [canvas, loaded.pack.buffer]);

    return new Promise((resolve) => {
        /** @param {string} error */
        const failed = (error) => resolve({ status: 1, error });
        // Counted in turns of a timer, which stands still while the machine or the tab sleeps.
        let silentSeconds = 0;
        const watchdog = setInterval(() => {
            if (document.hidden || ++silentSeconds <= TIME_LIMIT_SECONDS) return;
            failed(`Stopped after ${TIME_LIMIT_SECONDS} s without a break: ` +
                'is this an endless loop?');
        }, 1000);
        signal.onabort = () => {
            clearInterval(watchdog);
            worker.terminate();
            resolve({ status: 0 });
        };

        /** @type {Record<string, (...args: any[]) => unknown>} */
        const calls = {
            ...connectDevices(stage, tell, signal),
            print: print ?? ((line, isError) => console[isError ? 'error' : 'log'](line)),
            ended: (status, files) => resolve({ status, files }),
            beat() {},
            failed,
        };
        worker.onmessage = ({ data: { name, args } }) => {
            silentSeconds = 0;
            (calls[name] ?? Object(stage)[name].bind(stage))(...args);
        };
        worker.onerror = ({ message }) => failed(message ?? 'The engine could not be loaded.');
    });
}

/**
 * `outcome` comes when the game quits or fails, and `stop` ends it and takes it off the page.
 * @param {HTMLElement} parent @param {Settings} settings
 * @returns {{outcome: Promise<Outcome>, stop: () => void}}
 */
export function play(parent, { restart = () => location.reload(), ...settings }) {
    const stage = new Stage(parent, settings.name, restart), ending = new AbortController();
    const lacking = whatIsLacking();
    /** @type {Promise<Outcome>} */
    const running = lacking.length
        ? Promise.resolve({ status: 1, error: `This browser lacks ${lacking.join(', ')}.` })
        : run(stage, settings, ending.signal)
            .catch((error) => ({ status: 1, error: `The game could not be loaded: ${error}` }));
    const outcome = running.then((it) => {
        if (it.error) (settings.print ?? ((line) => console.error(line)))(it.error, true);
        if (lacking.length) stage.conclude('This game needs a newer browser', String(it.error));
        else if (it.error) stage.conclude('The game has stopped', it.error, 'Start again');
        else stage.conclude(settings.name, '', 'Play again');
        ending.abort();
        return it;
    });
    return { outcome, stop: () => (ending.abort(), stage.root.remove()) };
}
