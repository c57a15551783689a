// `$.real2d`: characters that turn. real2d_node.js builds the <real2d> node on it.
import * as check from './check.js';
import { $, extend, namespace } from './core.js';

export const native = import.meta.native;
export const MIN_WIDTH = 128;
export const MAX_WIDTH = 1024;
const FAINT = 1 / 1024;
const TURN = 2 * Math.PI;
const ORIGIN_BYTES = 12;

/**
 * @typedef {object} State a pose, with every field checked
 * @property {number} yaw @property {number} pitch @property {number} mouth
 * @property {number} blink @property {number} blinkL @property {number} blinkR
 * @property {Diorama.Point} gaze
 * @property {string | null} expression @property {number} expressionAmount
 * @property {Record<string, number>} pose
 */

/** @type {Readonly<State>} */
export const REST = Object.freeze({
    yaw: 0, pitch: 0, blink: 0, blinkL: 0, blinkR: 0, mouth: 0,
    gaze: Object.freeze({ x: 0, y: 0 }), expression: null, expressionAmount: 1,
    pose: Object.freeze({}),
});

/**
 * The last frame of an asset. What is asked about it is worked out then, and kept.
 * @typedef {object} Shot
 * @property {State} state @property {number} width
 * @property {Picture} [picture] while that still shows it
 * @property {any} [report] @property {Uint8Array} [pixels]
 * @property {{origins: DataView, patches: Uint16Array, coverage: number}} [trace]
 */

/**
 * @typedef {object} Asset
 * @property {number} id @property {string} path as the game gave it @property {number} users
 * @property {number} slot the character's number in C
 * @property {any} facts @property {any[]} patches
 * @property {Float64Array} packed room for a pose, as C takes it
 * @property {Set<Picture>} pictures @property {Picture} [own] the one that `frame` draws
 * @property {Shot} [last]
 * @property {boolean} [mutated] @property {boolean} [traces] @property {boolean} [validates]
 */

/**
 * @typedef {object} Picture
 * @property {number} slot its number in C @property {Asset} [asset] none while it is blank
 * @property {number} sprite @property {State} state @property {number} width
 */

/** @type {(Asset | undefined)[]} */
const assets = [];
/** @type {Map<string, Asset>} */
const paths = new Map();
/** @type {number[]} */
const spareSlots = [];

/** Unlike check.number, it makes every wrong value a RangeError. @type {check.Check<number>} */
export const finite = (call, name, value) => Number.isFinite(value)
    ? Number(value)
    : check.fail(call, name, 'a finite number', value, RangeError);

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {number} radians */
export function wrapYaw(radians) {
    const within = radians % TURN;
    return within > 0 ? within : (within + TURN) % TURN;
}

/** @param {string} call @param {string} kind @param {unknown} name @param {string[]} names */
function checkName(call, kind, name, names) {
    if (names.length) return names[check.oneOf(call, `the ${kind}`, name, names)];
    throw new RangeError(`${call}: there is no ${kind} ${check.describe(name)}; ` +
        'this character has none');
}

/**
 * A state with the game's changes. `level` checks those that run from 0 to 1.
 * @param {string} call @param {Asset} asset @param {State} from
 * @param {Record<string, any>} given @param {check.Check<number>} level
 * @returns {State}
 */
export function changeState(call, { facts }, from, given, level) {
    const state = { ...from };
    for (const name of /** @type {const} */ (
        ['blink', 'blinkL', 'blinkR', 'mouth', 'expressionAmount'])) {
        const value = given[name] ?? undefined;
        if (value !== undefined) state[name] = clamp(level(call, name, value), 0, 1);
    }
    const pitch = finite(call, 'pitch', given.pitch ?? from.pitch);
    state.pitch = clamp(pitch, -facts.max_pitch, facts.max_pitch) + 0;
    if (!given.clampPitch && Math.abs(pitch - state.pitch) > 1e-4) {
        const wanted = facts.max_pitch ? `within ±${facts.max_pitch.toFixed(4)}` : '0';
        check.fail(call, 'pitch', `${wanted} for this character`, pitch, RangeError);
    }
    if (given.gaze !== undefined) {
        const { x, y } = check.point(call, 'gaze', given.gaze ?? REST.gaze);
        const length = Math.max(Math.hypot(x, y), 1);
        state.gaze = Object.freeze({ x: x / length, y: y / length });
    }
    if (given.expression !== undefined) {
        state.expression = given.expression === null || given.expression === ''
            ? null
            : checkName(call, 'expression', given.expression, facts.expressions);
    }
    if (given.pose !== undefined) {
        const swings = Object.entries(check.options(call, 'pose', given.pose));
        state.pose = Object.freeze(Object.fromEntries(swings.map(([joint, angle]) => [
            checkName(call, 'joint', joint, facts.joints),
            clamp(finite(call, `pose.${joint}`, angle), -Math.PI / 6, Math.PI / 6),
        ])));
    }
    return state;
}

/** A name that a reload has taken away is left out. @param {Asset} asset @param {State} state */
function pack({ packed, facts }, state) {
    packed.set([state.yaw, state.pitch, state.blink, state.mouth, state.blinkL, state.blinkR,
        state.gaze.x, state.gaze.y, facts.expressions.indexOf(state.expression),
        state.expressionAmount]);
    for (let i = facts.joints.length, at = packed.length; i-- > 0;) {
        const joint = facts.joints[i];
        packed[--at] = Object.hasOwn(state.pose, joint) ? state.pose[joint] : 0;
    }
    return packed;
}

/** Reads the file. @param {string} path */
function read(path) {
    const slot = native.load(path);
    const facts = native.describe(slot, path);
    const packed = new Float64Array(10 + facts.joints.length);
    if (facts.warning) console.warn(`${path}: warning: ${facts.warning}`);
    return { slot, facts, packed, patches: native.patches(slot, 0, packed), mutated: false };
}

/** Adds a user. @param {string} call @param {unknown} given */
export function acquire(call, given) {
    const path = check.string(call, 'the path', given) || check.fail(call, 'the path', 'given', '');
    let asset = paths.get(path);
    if (!asset) {
        const id = assets.includes(undefined) ? assets.indexOf(undefined) : assets.length;
        asset = assets[id] = { ...read(path), id, path, users: 0, pictures: new Set() };
        paths.set(path, asset);
    }
    asset.users++;
    return asset;
}

/** @param {Asset} asset */
export function dispose(asset) {
    asset.last = undefined;
    for (const picture of asset.pictures) clearPicture(picture);
    if (asset.own) dropPicture(asset.own);
    native.unload(asset.slot);
    assets[asset.id] = undefined;
    paths.delete(asset.path);
}

/** If the file cannot be read, nothing changes. @param {Asset} asset */
export function reload(asset) {
    const old = asset.slot;
    Object.assign(asset, read(asset.path));
    const last = asset.last?.picture;
    asset.last = undefined;
    // A picture that cannot be redrawn is left blank, so that none keeps the old character.
    const waiting = new Set(asset.pictures);
    try {
        for (const picture of waiting) {
            drawPicture(picture, asset, picture.state, picture.width);
            waiting.delete(picture);
        }
    } finally {
        waiting.forEach(clearPicture);
        native.unload(old);
    }
    if (last?.asset === asset) drawPicture(last, asset, last.state, last.width);
}

/** @returns {Picture} */
export const newPicture = () =>
    ({ slot: spareSlots.pop() ?? native.addPicture(), sprite: 0, state: REST, width: 0 });

/** @param {Picture} picture */
export function clearPicture(picture) {
    const last = picture.asset?.last;
    if (last?.picture === picture) last.picture = undefined;
    picture.asset?.pictures.delete(picture);
    native.clear(picture.slot);
    picture.asset = undefined;
    picture.sprite = 0;
}

/** @param {Picture} picture */
export function dropPicture(picture) {
    clearPicture(picture);
    spareSlots.push(picture.slot);
}

/** @param {Picture} picture @param {Asset} asset @param {State} state @param {number} width */
export function drawPicture(picture, asset, state, width) {
    picture.sprite = native.pose(picture.slot, asset.slot, width, pack(asset, state));
    picture.state = state;
    picture.width = width;
    picture.asset = asset;
    asset.pictures.add(picture);
    asset.last = { picture, state, width };
}

/** @param {Asset} asset @param {number} width */
export const heightOf = ({ facts }, width) => Math.round(width * facts.canvas_h / facts.canvas_w);

/** @param {Asset} asset @param {Shot} shot */
function reportOf(asset, shot) {
    if (!shot.picture) {
        pixelsOf(asset, shot);
        return shot.report;
    }
    native.finish(shot.picture.slot);
    return shot.report = native.report(shot.picture.slot);
}

/** @param {Asset} asset @param {Shot} shot */
function pixelsOf(asset, shot) {
    if (shot.pixels) return shot.pixels;
    const pixels = new Uint8Array(shot.width * heightOf(asset, shot.width) * 4);
    const report = native.pixels(asset.slot, shot.width, pack(asset, shot.state), pixels);
    shot.report ??= report;
    return shot.pixels = pixels;
}

/** @param {Asset} asset @param {Shot} shot */
function traceOf(asset, shot) {
    if (shot.trace) return shot.trace;
    const patches = new Uint16Array(shot.width * heightOf(asset, shot.width));
    const bytes = new Uint8Array(patches.length * ORIGIN_BYTES);
    const pose = pack(asset, shot.state);
    const coverage = native.origins(asset.slot, shot.width, pose, bytes, patches);
    return shot.trace = { origins: new DataView(bytes.buffer), patches, coverage };
}

/** @param {Asset} asset @param {Shot} [shot] @returns {Diorama.Real2dInfo} */
export function infoOf(asset, shot) {
    const { rejected, evaluate = 0, raster = 0, ...counts } = shot ? reportOf(asset, shot) : {};
    const coverage = shot && asset.validates ? traceOf(asset, shot).coverage : 0;
    const error = rejected ? `patch "${rejected}" folds over, and is left out`
        : coverage > 1 ? `a patch writes a pixel ${coverage} times` : '';
    const width = shot?.width ?? asset.facts.canvas_w;
    return {
        ...asset.facts,
        stage: asset.facts.version === 4 ? 'A-head-only' : 'baked',
        expressions: [...asset.facts.expressions],
        joints: [...asset.facts.joints],
        atlas_mutated: asset.mutated,
        patch_ids: asset.patches.map(({ id }) => id),
        patch_rects: Object.fromEntries(
            asset.patches.map((p) => [p.id, [p.left, p.top, p.right, p.bottom]])),
        ok: !error,
        last_error: error,
        canvas: width,
        pixels: width * heightOf(asset, width),
        sprite: shot?.picture?.sprite ?? 0,
        yaw: shot?.state.yaw ?? 0,
        patches_drawn: 0, triangles_drawn: 0, fold_rejects: 0, pixels_tested: 0, pixels_written: 0,
        ...counts,
        max_coverage: coverage,
        // One pass does the work of the phases that stay at 0.
        ms: { clear: 0, evaluate, raster, composite: 0, encode: 0, upload: 0 },
    };
}

/** @param {unknown} id */
const find = (id) => (Number.isInteger(id) ? assets[Number(id)] : undefined);

/** @param {string} call @param {unknown} id */
const loaded = (call, id) =>
    find(id) ?? check.fail(call, 'the id', 'that of a loaded character', id, RangeError);

/** @param {string} call @param {Asset} asset */
function tracedShot(call, { traces, last }) {
    if (traces && last) return last;
    throw new RangeError(`${call}: no frame has been drawn with {provenance: true}`);
}

/** @param {Asset} [asset] */
const finishAll = (asset) => asset?.pictures.forEach(({ slot }) => native.finish(slot));

// A node's picture may be waiting for the next frame when the game reads it.
const readTexture = $.gfx.pixels;
$.gfx.pixels = (/** @type {any} */ texture = undefined) => {
    if (typeof texture === 'number') assets.forEach(finishAll);
    return readTexture(texture);
};

extend(namespace('real2d'), {
    load: (path) => acquire('$.real2d.load', path).id,
    frame(id, given) {
        const call = '$.real2d.frame';
        const asset = loaded(call, id);
        const options = check.options(call, 'options', given);
        const state = changeState(call, asset, REST, options, finite);
        state.yaw = finite(call, 'yaw', options.yaw ?? 0);
        const scale = Math.trunc(finite(call, 'scale', options.scale ?? asset.facts.canvas_w));
        check.range(call, 'scale', scale, MIN_WIDTH, MAX_WIDTH);
        asset.traces ||= !!options.provenance;
        asset.validates ||= !!options.validate;
        drawPicture(asset.own ??= newPicture(), asset, state, scale);
        native.finish(asset.own.slot);
        return asset.own.sprite;
    },
    pixels(id) {
        const asset = loaded('$.real2d.pixels', id);
        if (asset.last) return pixelsOf(asset, asset.last).slice();
        return new Uint8Array(asset.facts.canvas_w * asset.facts.canvas_h * 4);
    },
    info(id) {
        const asset = loaded('$.real2d.info', id);
        return infoOf(asset, asset.last);
    },
    provenance(id, atX, atY) {
        const call = '$.real2d.provenance';
        const asset = loaded(call, id);
        const shot = tracedShot(call, asset);
        const x = Math.floor(check.anyNumber(call, 'x', atX));
        const y = Math.floor(check.anyNumber(call, 'y', atY));
        const { origins, patches } = traceOf(asset, shot);
        const at = y * shot.width + x;
        if (!(x >= 0 && x < shot.width && patches[at])) return null;
        return {
            patch: asset.patches[patches[at] - 1].id,
            triangle: origins.getUint16(at * ORIGIN_BYTES + 2, true),
            u: origins.getFloat32(at * ORIGIN_BYTES + 4, true),
            v: origins.getFloat32(at * ORIGIN_BYTES + 8, true),
            x,
            y,
            rgba: [...pixelsOf(asset, shot).subarray(at * 4, at * 4 + 4)],
        };
    },
    provenanceMap(id) {
        const call = '$.real2d.provenanceMap';
        const asset = loaded(call, id);
        return traceOf(asset, tracedShot(call, asset)).patches.slice();
    },
    patchWeights(id, yaw = 0) {
        const call = '$.real2d.patchWeights';
        const asset = loaded(call, id);
        const pose = pack(asset, { ...REST, yaw: finite(call, 'yaw', yaw) });
        return /** @type {any[]} */ (native.patches(asset.slot, 0, pose))
            .filter(({ gate }) => gate > FAINT)
            .map(({ id: name, ring, gate, depth, dx, dy, sx, sy }) =>
                ({ id: name, ring, gate, depth, dx, dy, sx, sy }));
    },
    atlasPixels: (id) => native.atlas(loaded('$.real2d.atlasPixels', id).slot),
    debugSetAtlas(id, bytes) {
        const call = '$.real2d.debugSetAtlas';
        const asset = loaded(call, id);
        const size = asset.facts.atlas_w * asset.facts.atlas_h * 4;
        if (bytes && !(ArrayBuffer.isView(bytes) && bytes.byteLength >= size)) {
            check.fail(call, 'the atlas', `a typed array of ${size} bytes`, bytes);
        }
        // Frames that were asked for before belong to the old atlas.
        finishAll(asset);
        if (asset.last) pixelsOf(asset, asset.last);
        if (asset.last && (asset.traces || asset.validates)) traceOf(asset, asset.last);
        native.setAtlas(asset.slot, bytes || new Uint8Array());
        asset.mutated = !!bytes;
        return true;
    },
    dispose(id) {
        const asset = find(id);
        if (asset) dispose(asset);
        return !!asset;
    },
    handles: () => new Map([...paths].map(([path, { id, users }]) => [path, { id, users }])),
    yaw: (radians = 0) => wrapYaw(finite('$.real2d.yaw', 'the angle', radians)),
});
