// Loads the game's scripts on the browser's own loader, and lets their promises settle.

const channel = new MessageChannel();
/** @type {(() => void)[]} */
const sleepers = [];
channel.port1.onmessage = () => sleepers.shift()?.();

/** Resolves once every promise job has run. @returns {Promise<void>} */
export const nextTask = () => new Promise((resolve) => {
    sleepers.push(resolve);
    channel.port2.postMessage(0);
});

/** @param {string} source */
const addressOf = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));

/** For a script that has no folder to import from. @param {string} source @param {URL} home */
const withAddresses = (source, home) => source.replace(
    /^(\s*(?:import|export)\b[^'"();]*?(?:\bfrom|(?<=import))\s*)(['"])(.*?)\2/gm,
    (_, before, quote, name) => before + JSON.stringify(new URL(name, home).href));

/**
 * What `**` becomes in a packed script: the worker's Math.pow has the desktop's bits.
 * @param {any} base @param {any} exponent
 */
function power(base, exponent) {
    const a = -(-base), b = -(-exponent); // unlike +, this takes a BigInt
    if (typeof a !== 'number' || typeof b !== 'number') return a ** b;
    return b === 2 ? a * a : Math.pow(a, b);
}

/**
 * What a packed script awaits. Only a promise can note the scene that is waiting for it.
 * @param {unknown} value
 */
const promiseOf = (value) => (value instanceof Promise ? value : Promise.resolve(value));

/** @param {string} base the address of the game's folder */
export function moduleLoader(base) {
    /** Modules that have not yet run up to their first await. @type {Set<Promise<unknown>>} */
    const starting = new Set();
    /** @type {Map<number, () => void>} */
    const starters = new Map();
    let count = 0;

    /**
     * What `import()` becomes in a packed script. On the desktop it takes no time, so here the
     * game waits for it.
     * @param {string} importer an address @param {unknown} name
     */
    async function load(importer, name) {
        const path = String(name).split(/[\\/]/).map(encodeURIComponent).join('/');
        const { href } = new URL(`./${path}`, importer);
        if (!href.startsWith(base)) {
            throw new Error(`cannot import ${name}: it is outside the game's folder`);
        }
        return start(href);
    }

    /** @param {string} href */
    async function start(href) {
        // A module that follows it runs as soon as it ends or waits.
        const attributes = /\.json$/i.test(href) ? " with { type: 'json' }" : '';
        const signal = addressOf(`$diorama.started(${++count});`);
        const entry = addressOf(`import * as it from ${JSON.stringify(href)}${attributes};
            import '${signal}'; export default it;`);
        const number = count, loaded = import(entry);
        const started = Promise.race([loaded.catch(() => {}),
            new Promise((resolve) => starters.set(number, () => resolve(0)))]);
        starting.add(started);
        started.then(() => {
            starting.delete(started);
            starters.delete(number);
            [signal, entry].forEach(URL.revokeObjectURL);
        });
        return (await loaded).default;
    }

    Object.defineProperty(globalThis, '$diorama', {
        value: {
            load, power, promiseOf,
            started: (/** @type {number} */ number) => starters.get(number)?.(),
        },
    });
    return {
        /** @param {string} path @param {string} [source] in place of the file's */
        run: (path, source) => (source === undefined
            ? load(base, path) : start(addressOf(withAddresses(source, new URL(path, base))))),
        async settle() {
            for (await nextTask(); starting.size; await nextTask()) await Promise.all(starting);
        },
    };
}
