// $.time, and a Math.random and Date that follow from the seed and the tick, so that replays hold.
import * as check from './check.js';
import { callGame, clock, extend, hooks, namespace, native } from './core.js';
import { adopt } from './owners.js';

/** Sums of ticks fall just short of the times that they stand for. */
const SLACK_SECONDS = 1e-7;

/** @typedef {import('./owners.js').Handler} Handler */
/** @type {Map<number, {due: number, period?: number, handler: Handler, slept: number}>} */
const timers = new Map();
let lastId = 0;
let nextDue = Infinity;

/** @param {string} call @param {unknown} ms @param {Handler} handler @param {boolean} repeats */
function addTimer(call, ms, handler, repeats) {
    const seconds = check.seconds(call, 'ms', ms);
    const due = clock.now + seconds;
    timers.set(++lastId, {
        due,
        period: repeats ? seconds : undefined,
        handler,
        slept: handler.owner?.slept ?? 0,
    });
    nextDue = Math.min(nextDue, due);
    return lastId;
}

hooks.tick.push((dt) => {
    const now = clock.now + SLACK_SECONDS;
    if (dt === 0 || now < nextDue) return;
    const due = [...timers].filter(([, timer]) => timer.due <= now);
    for (const [id, timer] of due.sort((a, b) => a[1].due - b[1].due)) {
        if (!timers.has(id)) continue;
        const { ended = false, asleep = false, slept = 0 } = timer.handler.owner ?? {};
        timer.due += slept - timer.slept; // it stood still while its scene lay under another
        timer.slept = slept;
        if (timer.due > now || asleep) continue;
        if (timer.period === undefined || ended) timers.delete(id);
        else timer.due = Math.max(timer.due + timer.period, clock.now);
        callGame(timer.handler);
    }
    nextDue = Infinity;
    for (const timer of timers.values()) nextDue = Math.min(nextDue, timer.due);
});

/** @param {string} call @param {boolean} repeats */
const timerAdder = (call, repeats) => (/** @type {unknown} */ ms, /** @type {unknown} */ handler) =>
    addTimer(call, ms, adopt(check.callback(call, 'the handler', handler)), repeats);

const time = namespace('time');
extend(time, {
    delta: () => clock.delta,
    now: () => clock.now,
    perfNow: native.realMilliseconds,
    fps: native.fps,
    frame: () => clock.ticks,
    scale(factor) {
        if (factor === undefined) return clock.scale;
        clock.scale = check.range('$.time.scale', 'the factor', factor, 0, 1000);
        return time;
    },
    pause: () => ((clock.paused = true), time),
    resume: () => ((clock.paused = false), time),
    isPaused: () => clock.paused,
    wait(ms) {
        check.number('$.time.wait', 'ms', ms);
        return new Promise((resolve) => addTimer('$.time.wait', ms, resolve, false));
    },
    after: timerAdder('$.time.after', false),
    every: timerAdder('$.time.every', true),
    cancel: (id) => timers.delete(id),
});

Math.random = native.random;

const seed = native.seed();
const now = () => seed + Math.round(clock.unscaled * 1000);
Date.now = now;
Object(globalThis).Date = Date.prototype.constructor = new Proxy(Date, {
    construct: (Real, args, target) =>
        Reflect.construct(Real, args.length ? args : [now()], target),
    apply: (Real) => new Real(now()).toString(),
});
