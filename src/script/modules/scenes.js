// $.scene: a stack of scenes, each of which owns the nodes and handlers that it makes.
import * as check from './check.js';
import { checkColor } from './color.js';
import { $, callGame, clock, extend, hooks, namespace } from './core.js';
import { field, native as nodes } from './nodes.js';
import { runAs } from './owners.js';

/** @typedef {import('./owners.js').Owner & {name: string, parts: any, data: unknown}} Scene */

const PARTS = ['enter', 'exit', 'update', 'render'];
const TRANSITIONS = ['none', 'fade'];
const MAX_STACKED = 64;
/** How many scenes were open when a node was made. It is filled in as that number changes. */
const LEVEL = field('_sceneLevel');

/** @type {Map<string, Record<string, Function | undefined>>} */
const defined = new Map();
/** @type {Scene[]} */
const stack = [];
/** @typedef {{change: () => void, seconds: number, color: number}} Request */
/** @type {Request[]} */
const requests = [];
/** The cover goes from 0 to 1 before a change that fades, and back after it. */
const curtain = { cover: 0, seconds: 0, color: 0 };
let lastTime = 0;
let restarting = false;

/** Whether a node belongs to a scene that lies under another. @param {Diorama.Selection} node */
export function isCovered(node) {
    const level = nodes.get(node._ids, LEVEL);
    return level > 0 && level < stack.length;
}

const claimNodes = () => nodes.set($('*').not('[_sceneLevel]')._ids, LEVEL, stack.length);

/** @param {Scene | undefined} scene @param {string} part @param {unknown} a @param {unknown} [b] */
function runPart(scene, part, a, b) {
    const handler = scene?.parts[part];
    if (scene && handler) runAs(scene, () => callGame(handler, a, b, scene.parts));
}

/** @param {string} name @param {unknown} data */
function enter(name, data) {
    if (stack.length === MAX_STACKED) {
        throw new RangeError(`$.scene.push: at most ${MAX_STACKED} scenes can be open`);
    }
    claimNodes();
    if (stack.length) stack[stack.length - 1].asleep = true;
    stack.push({ name, parts: defined.get(name), data, ended: false, asleep: false, slept: 0 });
    runPart(stack.at(-1), 'enter', $, data);
}

function leave() {
    const scene = stack.at(-1);
    if (!scene) return;
    runPart(scene, 'exit', $);
    claimNodes();
    nodes.set($('[persistent=true], [persistent=true] *')._ids, LEVEL, 0);
    $(`[_sceneLevel=${stack.length}]`).remove();
    scene.ended = true;
    stack.pop();
    if (stack.length) stack[stack.length - 1].asleep = false;
}

// Second, after the draws of the last tick are dropped and before any timer fires.
hooks.tick.splice(1, 0, (dt) => {
    const seconds = clock.unscaled - lastTime;
    lastTime = clock.unscaled;
    let isDarkest = false;
    // What these changes ask for in their turn waits for the next tick.
    for (const request of requests.length ? [...requests] : requests) {
        if (request !== requests[0]) break;
        if (request.seconds > 0) {
            Object.assign(curtain, { seconds: request.seconds, color: request.color });
            curtain.cover = Math.min(curtain.cover + seconds / request.seconds, 1);
            if (curtain.cover < 1 - 1e-6) break;
        }
        requests.shift();
        request.change();
        if (request.seconds > 0) isDarkest = true;
    }
    if (curtain.cover > 0 && !isDarkest && !requests[0]?.seconds) {
        curtain.cover = Math.max(curtain.cover - seconds / curtain.seconds, 0);
    }
    for (let i = 0; i < stack.length - 1; i++) stack[i].slept += dt;
});

$.update((dt) => runPart(stack.at(-1), 'update', dt, $));
$.render(() => {
    for (let i = 0; i < stack.length; i++) runPart(stack[i], 'render', $);
});
hooks.frame.push(() => {
    if (curtain.cover <= 0) return;
    const { w, h } = $.gfx.size();
    $.gfx.draw.rect(0, 0, w, h, curtain.color, { alpha: curtain.cover });
});

/** @param {string} call @param {unknown} name */
function checkName(call, name) {
    const text = check.string(call, 'the name', name);
    if (defined.has(text)) return text;
    const known = [...defined.keys()].join(', ') || 'none';
    throw new RangeError(`${call}: there is no scene "${text}"; those added are ${known}`);
}

/**
 * @param {string} call @param {unknown} given @param {(data: unknown) => void} change
 * @param {boolean} [overrules] whether it makes earlier requests pointless
 */
function request(call, given, change, overrules) {
    const { ms, transition = ms ? 'fade' : 'none', color = 'black', data } =
        check.options(call, 'options', given);
    const fades = check.oneOf(call, 'the transition', transition, TRANSITIONS);
    const seconds = (fades * check.seconds(call, 'ms', ms ?? 400)) / 2;
    const packed = checkColor(call, 'the colour', color);
    if (overrules) [requests.length, restarting] = [0, false];
    if (requests.length === MAX_STACKED) throw new RangeError(`${call}: too many changes wait`);
    requests.push({ change: () => change(data), seconds, color: packed });
    return api;
}

const api = namespace('scene');
extend(api, {
    add(name, scene) {
        const call = '$.scene.add';
        const parts = typeof scene === 'function' ? { enter: scene } : scene;
        if (!(parts instanceof Object)) {
            check.fail(call, 'the scene', 'a function or object', scene);
        }
        for (const part of PARTS) {
            if (parts[part] !== undefined) check.callback(call, part, parts[part]);
        }
        defined.set(check.string(call, 'the name', name), parts);
        return api;
    },
    load(name, options) {
        checkName('$.scene.load', name);
        return request('$.scene.load', options, (data) => {
            while (stack.length) leave();
            enter(name, data);
        }, true);
    },
    restart(options) {
        // A game may ask in every tick of the fade, for as long as its hero is dead.
        if (restarting && requests.length) return api;
        restarting = true;
        return request('$.scene.restart', options, (data) => {
            restarting = false;
            const scene = stack.at(-1);
            leave();
            if (scene) enter(scene.name, data ?? scene.data);
        });
    },
    push(name, options) {
        checkName('$.scene.push', name);
        return request('$.scene.push', options, (data) => enter(name, data));
    },
    pop: (options) => request('$.scene.pop', options, leave),
    current: () => stack.at(-1)?.name ?? null,
});
