// Goes at the top of Emscripten's half of the module. `$` gives the worker a Date and timers that
// follow the game's ticks, and the C library must not see those.
const { setTimeout, clearTimeout } = globalThis;
const Date = class extends globalThis.Date {};
Date.now = globalThis.Date.now;

// A page that is not isolated has plain memory (see engine/compile.js), which nothing can wait on.
const MOST_THREADS = 8;
const Atomics = crossOriginIsolated ? globalThis.Atomics : {};
const navigator = {
    hardwareConcurrency:
        crossOriginIsolated ? Math.min(globalThis.navigator.hardwareConcurrency, MOST_THREADS) : 1,
};
