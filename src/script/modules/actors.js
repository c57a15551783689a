// The tags that come with a body, and steering them from the keys.
import { gravity, native } from './bodies.js';
import * as check from './check.js';
import { $, clock, hooks } from './core.js';
import {
    defineMethodAttributes, defineMethods, defineTag, firstId, firstNode, removeHooks,
} from './nodes.js';

/** @typedef {Diorama.Selection} Selection */

/**
 * The size and the colour stand in for a picture, and give way to one.
 * @param {string} name @param {Diorama.BodyOptions} body
 * @param {{w: number, h: number, color: string}} looks @param {Record<string, unknown>} [defaults]
 * @param {'box' | 'ellipse' | 'group'} [shape]
 */
const defineActor = (name, body, looks, defaults, shape) => defineTag(name, {
    shape,
    defaults,
    create(node, given) {
        node.body(body);
        if ((given.src ?? given.sprite) === undefined) node.attr(looks);
    },
});

const DYNAMIC = /** @type {const} */ ({ type: 'dynamic' });
const SENSOR = /** @type {const} */ ({ type: 'static', sensor: true });
defineActor('player', DYNAMIC, { w: 28, h: 40, color: '#5aa9f0' }, { hp: 100, speed: 250 });
defineActor('enemy', DYNAMIC, { w: 28, h: 40, color: '#e5604d' }, { hp: 30, speed: 90 });
defineActor('npc', DYNAMIC, { w: 28, h: 40, color: '#7cc576' }, { hp: 100, speed: 70 });
defineActor('bullet', { ...DYNAMIC, sensor: true, gravity: 0 }, { w: 8, h: 8, color: '#fff1b8' },
    undefined, 'ellipse');
defineActor('pickup', SENSOR, { w: 16, h: 16, color: '#ffd24a' }, undefined, 'ellipse');
defineActor('wall', { type: 'static' }, { w: 32, h: 32, color: '#6b7385' });
defineActor('trigger', SENSOR, { w: 32, h: 32, color: '#ffffff' }, undefined, 'group');

/** The keys that jump and that drop through a platform. */
const KEYS = {
    wasd: [['w', 'space'], ['s']],
    arrows: [['up', 'space'], ['down']],
    gamepad: [['gamepad.a'], ['gamepad.down']],
    both: [['w', 'up', 'space', 'gamepad.a'], ['s', 'down', 'gamepad.down']],
};
/** A jump still works this long after leaving a ledge, or if pressed this long before landing. */
const GRACE_SECONDS = 0.09;

/**
 * @typedef {{scheme: keyof KEYS, player?: number, stood: number, pressed: number}} Controls
 * @type {Map<Selection, Controls>}
 */
const steered = new Map();
removeHooks.push((node) => steered.delete(node));

/** @param {Selection} node @param {Controls} controls */
function steer(node, controls) {
    const { scheme, player } = controls;
    const { x, y } = $.input.vec(scheme, player);
    const speed = node.attr('speed') ?? 250;
    const body = native.get(firstId(node));
    if (!body.type || !body.gravity || !gravity.y) return void node.velocity(x * speed, y * speed);

    // Holding the key that jumps must not slow the run.
    node.vx = x && (x / Math.max(Math.abs(x), Math.abs(y))) * Math.hypot(x, y) * speed;
    const [jump, drop] = KEYS[scheme];
    if (node.onFloor()) controls.stood = clock.now;
    if ($.input.pressed(jump, player)) controls.pressed = clock.now;
    if (clock.now - Math.min(controls.stood, controls.pressed) <= GRACE_SECONDS) {
        controls.stood = controls.pressed = -Infinity;
        node.jump();
    } else if ($.input.pressed(drop, player)) {
        node.dropThrough();
    }
}

hooks.tick.push((dt) => {
    if (dt > 0) for (const [node, controls] of steered) steer(node, controls);
});

defineMethods({
    controls(scheme, player) {
        if (scheme === undefined) {
            const node = firstNode(this);
            return node && (steered.get(node)?.scheme ?? null);
        }
        if (scheme === true) scheme = 'both';
        if (scheme) check.oneOf('.controls', 'the scheme', scheme, Object.keys(KEYS));
        if (player !== undefined) check.integer('.controls', 'player', player, 0, 7);
        for (const node of this) {
            if (scheme) steered.set(node, { scheme, player, stood: -Infinity, pressed: -Infinity });
            else if (steered.delete(node)) node.velocity(0, gravity.y ? node.vy : 0);
        }
        return this;
    },
});
defineMethodAttributes('controls');
