// The <real2d> node: a character with a pose and a picture of its own.
import * as check from './check.js';
import { hooks } from './core.js';
import { defineMethods, defineTag, firstId, firstNode, methods, removeHooks } from './nodes.js';
import * as real2d from './real2d.js';

const SIDE = 512;

/**
 * Kept on a node as `_real2d`.
 * @typedef {{picture: real2d.Picture, spin: number, frames: number}} Actor
 */

/** @type {Set<Actor>} */
const spinning = new Set();

/** @type {check.Check<number>} */
const orZero = (_call, _name, value) => (Number.isFinite(value) ? Number(value) : 0);

/** @param {Actor} actor @param {real2d.State} state */
function draw(actor, state, width = actor.picture.width, asset = actor.picture.asset) {
    real2d.drawPicture(actor.picture, /** @type {real2d.Asset} */ (asset), state, width);
    actor.frames++;
}

/** Shows the picture, 512 wide unless the node has a size. @param {Diorama.Selection} node */
function fit(node) {
    const { slot, asset } = /** @type {Actor} */ (node._real2d).picture;
    real2d.native.show(slot, firstId(node), SIDE, asset ? real2d.heightOf(asset, SIDE) : SIDE);
}

/** @param {Actor} actor */
function release(actor) {
    const { asset } = actor.picture;
    spinning.delete(actor);
    if (asset && --asset.users === 0) real2d.dispose(asset);
    else real2d.clearPicture(actor.picture);
}

/**
 * Every node is checked before any is changed.
 * @param {string} call @param {Diorama.Selection} selection @returns {Actor[]}
 */
const actorsOf = (call, selection) => selection.toArray().map(({ _real2d: actor }) => {
    if (actor?.picture.asset) return actor;
    throw new TypeError(`${call}: the node has no character; call .real2dSrc(path) first`);
});

/** @param {Actor} actor */
const assetOf = (actor) => /** @type {real2d.Asset} */ (actor.picture.asset);

defineMethods({
    real2dSrc(path) {
        for (const node of this) {
            if (!node._real2d) {
                throw new TypeError(`.real2dSrc: the node is a <${node.tag}>, not a <real2d>`);
            }
            const asset = real2d.acquire('.real2dSrc', path);
            release(node._real2d);
            Object.assign(node._real2d, { spin: 0, frames: 0 });
            draw(node._real2d, real2d.REST, SIDE, asset);
            fit(node);
        }
        return this;
    },
    real2dPose(radians = 0, given = {}) {
        const call = '.real2dPose';
        const actors = actorsOf(call, this);
        const yaw = real2d.wrapYaw(real2d.finite(call, 'yaw', radians));
        const options = check.options(call, 'the state', given);
        const states = actors.map((actor) =>
            real2d.changeState(call, assetOf(actor), actor.picture.state, options, orZero));
        actors.forEach((actor, i) => draw(actor, Object.assign(states[i], { yaw })));
        return this;
    },
    real2dYaw(radians = 0) {
        const actors = actorsOf('.real2dYaw', this);
        const yaw = real2d.wrapYaw(real2d.finite('.real2dYaw', 'yaw', radians));
        for (const actor of actors) draw(actor, { ...actor.picture.state, yaw });
        return this;
    },
    real2dSpin(speed) {
        for (const actor of actorsOf('.real2dSpin', this)) {
            actor.spin = Number.isFinite(speed) ? speed : 0;
            if (actor.spin) spinning.add(actor);
            else spinning.delete(actor);
        }
        return this;
    },
    real2dSize(pixels) {
        const call = '.real2dSize';
        const actors = actorsOf(call, this);
        const width = Math.round(real2d.finite(call, 'the size', pixels));
        check.range(call, 'the size', width, real2d.MIN_WIDTH, real2d.MAX_WIDTH);
        for (const actor of actors) draw(actor, actor.picture.state, width);
        return this;
    },
    real2dReload() {
        const actors = actorsOf('.real2dReload', this);
        new Set(actors.map(assetOf)).forEach(real2d.reload);
        for (const actor of actors) {
            draw(actor, real2d.changeState('.real2dReload', assetOf(actor), actor.picture.state,
                { clampPitch: true }, orZero));
        }
        for (const node of this) fit(node);
        return this;
    },
    real2dInfo() {
        /** @type {Actor | undefined} */
        const actor = firstNode(this)?._real2d;
        if (!actor?.picture.asset) return null;
        const { picture, picture: { asset, state, width } } = actor;
        const info = real2d.infoOf(asset, { picture, state, width });
        return { ...info, ...state, asset_id: asset.id, size: width, frames: actor.frames };
    },
});

Object.defineProperty(methods, 'real2d', {
    /** @this {Diorama.Selection} */
    get() {
        /** @type {Actor | undefined} */
        const actor = firstNode(this)?._real2d;
        if (!actor?.picture.asset) return null;
        const { asset: { id, path }, sprite, state, width, slot } = actor.picture;
        return {
            ...state, id, path, size: width, spin: actor.spin, frame: actor.frames,
            get sprite() {
                real2d.native.finish(slot); // it may be shown where the node is not
                return sprite;
            },
        };
    },
});

hooks.stepped.push((dt) => {
    for (const actor of spinning) {
        const { asset, state } = actor.picture;
        const yaw = real2d.wrapYaw(state.yaw + actor.spin * dt);
        if (asset && dt) draw(actor, { ...state, yaw });
    }
});

removeHooks.push(({ _real2d: actor }) => {
    if (!actor) return;
    release(actor);
    real2d.dropPicture(actor.picture);
});

defineTag('real2d', {
    takes: ['src'],
    create(node, { src }) {
        node._real2d = { picture: real2d.newPicture(), spin: 0, frames: 0 };
        fit(node);
        if (src !== undefined) node.real2dSrc(src);
    },
});
