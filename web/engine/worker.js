// Runs the engine and the game. A worker has a Math, a Date and a console of its own for `$` to
// take over, may wait for other threads, and can be stopped in an endless loop.
import { Devices } from './devices.js';
import { Memory } from './memory.js';
import { moduleLoader, nextTask } from './modules.js';
import { Program } from './program.js';
import { keepSaves, SAVE_FOLDER } from './saves.js';
import { scriptHost, usePortableMaths } from './script.js';
import { soundLibrary } from './sounds.js';

/** dio_phase */
const [START, TICK, UPDATE, STEP, RENDER, DRAW, EXIT] = [0, 1, 2, 3, 4, 5, 6];
const PACK = '/game.pack';
const BEAT_MS = 500;

/** Before a game can replace them. */
const [post, onFrame] = [postMessage, requestAnimationFrame];
const now = performance.now.bind(performance);
/** Calls a function of page.js. @param {string} name @param {any[]} args */
const tell = (name, ...args) => post({ name, args });
Object(Error).stackTraceLimit = 100;

/** What the page may call. @type {Record<string, (...args: any[]) => unknown>} */
const calls = { play };
onmessage = ({ data: { name, args } }) => calls[name]?.(...args);

/** An error that has been put into words. */
class Failure extends Error {}

/**
 * What page.js starts a game with.
 * @typedef {object} Order
 * @property {import('./page.js').Settings} settings
 * @property {string} glue the address of Emscripten's half of the module
 * @property {WebAssembly.Module} compiled
 * @property {WebAssembly.MemoryDescriptor} [limits] of plain memory, in place of its own shared one
 * @property {Uint8Array} pack
 * @property {Uint8Array[]} sounds the notes on them as JSON, and the samples of the rare ones
 * @property {string} base the address of the game's scripts
 * @property {OffscreenCanvas} canvas
 * @property {import('./devices.js').Display} display
 */

/** @param {Order} order @returns {Promise<import('./memory.js').Core>} */
async function startCore({ glue, compiled, limits }) {
    const { default: create } = await import(glue);
    return create({
        wasmMemory: limits && new WebAssembly.Memory(limits),
        print: (/** @type {string} */ line) => tell('print', line, false),
        printErr: (/** @type {string} */ line) => tell('print', line, true),
        /** @param {WebAssembly.Imports} imports @param {Function} accept */
        instantiateWasm(imports, accept) {
            WebAssembly.instantiate(compiled, imports).then((it) => accept(it, compiled), fail);
        },
    });
}

/** @param {Memory} memory @param {Order} order */
async function fillFiles({ core: { FS: files } }, { pack, settings }) {
    files.writeFile(PACK, pack, { canOwn: true });
    for (const [path, bytes] of Object.entries(settings.files ?? {})) files.writeFile(path, bytes);
    files.mkdir(SAVE_FOLDER);
    /** @param {unknown} error */
    const complain = (error) => tell('notify', `This browser does not keep your saves: ${error}`);
    return settings.id ? keepSaves(files, settings.id, complain).catch(complain) : undefined;
}

/** Has the page decode a file. @param {Memory} memory @param {() => number} player */
function decoderFor(memory, player) {
    /** @type {((samples: Float32Array | null) => void)[]} */
    const waiting = [];
    calls.decoded = (ticket, samples) => waiting[ticket](samples);
    /** @param {import('./sounds.js').Note} note @returns {Promise<Float32Array>} */
    return ({ path, format }) => new Promise((resolve, reject) => {
        const [name] = memory.copyText(path), sizeAt = memory.allocate(4);
        const at = memory.core._dio_web_read(player(), name, sizeAt);
        const bytes = memory.bytes.slice(at, at && at + memory.view.getUint32(sizeAt, true));
        [name, sizeAt, at].forEach((block) => memory.core._free(block));
        const ticket = waiting.push((samples) => (samples ? resolve(samples) : reject())) - 1;
        tell('decode', ticket, bytes, format);
    });
}

/** @param {Memory} memory @param {string[]} words */
function openPlayer(memory, words) {
    const argv = memory.copy(Uint32Array.from(words, (word) => memory.copyText(word)[0]));
    const player = memory.core._dio_web_open(words.length, argv);
    if (!memory.core._dio_web_script(player)) throw new Failure(memory.text(player));
    return player;
}

/** A game's frames, with its promises settled between the phases of each. */
class Game {
    /** The first thing that nothing caught. @type {{reason: unknown} | undefined} */
    uncaught;

    /**
     * @param {Memory} memory @param {number} player which is also the address of its dio_error
     * @param {ReturnType<scriptHost>} host @param {ReturnType<moduleLoader>} modules
     */
    constructor(memory, player, host, modules) {
        this.memory = memory;
        this.core = memory.core;
        this.player = player;
        this.host = host;
        this.modules = modules;
        this.app = this.core._dio_web_app(player);
        this.script = this.core._dio_web_script(player);
        addEventListener('unhandledrejection', (event) => {
            event.preventDefault();
            this.uncaught ??= event;
        });
    }

    /** @param {unknown} done */
    check(done) {
        if (!done) throw new Failure(this.memory.text(this.player));
    }

    async settle() {
        do {
            this.check(this.core._dio_host_settle(this.script, this.player));
            await this.modules.settle();
            if (this.uncaught) throw new Failure(this.host.explain(this.uncaught.reason));
        } while (this.core._dio_script_resume(this.script));
    }

    /** @param {number[]} phases */
    async run(...phases) {
        for (const phase of phases) {
            this.core._dio_script_run(this.script, phase);
            await this.settle();
        }
    }

    /** Gives the milliseconds of a tick and of the drawing. @param {number} seconds */
    async frame(seconds) {
        const { core, app, player } = this, start = now();
        let ticks = 0;
        for (core._dio_app_begin_frame(app, seconds); core._dio_app_tick_due(app); ticks++) {
            this.check(core._dio_app_begin_tick(app, player));
            await this.run(TICK, UPDATE, STEP);
            this.check(core._dio_app_end_tick(app, player));
        }
        const ticked = now();
        this.check(core._dio_app_begin_draw(app, player));
        await this.run(RENDER, DRAW);
        this.check(core._dio_app_end_draw(app, player));
        core._dio_app_end_frame(app);
        this.host.sweep();
        return [(ticked - start) / (ticks || 1), now() - ticked];
    }
}

/** @param {Game | Program} game @param {Devices} devices @param {boolean} headless */
async function runFrames(game, devices, headless) {
    const { core } = game;
    /** @type {Promise<void> | undefined} */
    let hidden;
    let reveal = () => {};
    calls.setHidden = (isHidden) => {
        reveal();
        hidden = isHidden ? new Promise((resolve) => (reveal = resolve)) : undefined;
    };
    tell('started');
    for (let last = NaN; core._dio_app_running(game.app);) {
        if (hidden) last = await hidden.then(() => NaN);
        const time = headless ? 0 : await new Promise((resolve) => onFrame(resolve));
        const [tick, draw] = await game.frame((time - last) / 1000 || 0);
        devices.resolution.note(tick, draw);
        last = time;
    }
}

/** Gives the exit status. @param {Order} order @param {Memory} memory @param {Devices} devices */
async function runScript({ settings, base, sounds: [json, rare] }, memory, devices) {
    const { core } = memory;
    const scripts = { base, main: '' }, host = scriptHost(memory, scripts);
    let player = 0;
    const notes = JSON.parse(new TextDecoder().decode(json));
    const sounds = soundLibrary(memory, notes, rare, decoderFor(memory, () => player));
    core.imports = { ...host.imports, ...devices.imports(), ...sounds.imports };
    usePortableMaths(core);

    player = openPlayer(memory,
        ['diorama', PACK, '--save-dir', SAVE_FOLDER, ...settings.arguments ?? []]);
    scripts.main = memory.text(core._dio_web_main_script(player));
    const modules = moduleLoader(base), game = new Game(memory, player, host, modules);
    await sounds.prepare();
    modules.run(scripts.main, settings.main).catch((reason) => (game.uncaught ??= { reason }));
    await game.settle();
    await game.run(START);
    await runFrames(game, devices, core._dio_web_is_headless(player));
    await game.run(EXIT);
    await nextTask().then(() => game.settle()); // a rejection is told of a task late
    game.check(core._dio_app_finish(game.app, true, player));
    return core._dio_script_exit_status(game.script);
}

/** For a game in C. @param {Order} order @param {Memory} memory @param {Devices} devices */
async function runProgram({ settings }, memory, devices) {
    memory.core.imports = devices.imports();
    const program = new Program(memory, [settings.name, ...settings.arguments ?? []]);
    if (program.status !== undefined) return program.status;
    await runFrames(program, devices, program.headless);
    program.finish();
    return 0;
}

/** @param {Order} order */
async function run(order) {
    const { settings } = order;
    const core = await startCore(order), memory = new Memory(core);
    const whenSaved = await fillFiles(memory, order);
    const devices = new Devices(memory, order.canvas, order.display, tell);
    calls.send = (event) => devices.events.push(event);
    calls.setDisplay = (display) => (devices.display = display);
    calls.setLabels = (labels) => Object.assign(devices.labels, labels);
    calls.mix = (frames) => tell('mixed', devices.mix(frames));
    const status = await (settings.program ? runProgram : runScript)(order, memory, devices);
    await whenSaved?.();
    const files = (settings.results ?? []).map((path) => [path, core.FS.readFile(path)]);
    tell('ended', status, Object.fromEntries(files));
}

/** @param {unknown} error */
function fail(error) {
    tell('failed', error instanceof Failure ? error.message : `The engine stopped: ${error}`);
}

/** @param {Order} order */
function play(order) {
    setInterval(() => tell('beat'), BEAT_MS);
    run(order).catch(fail);
}
