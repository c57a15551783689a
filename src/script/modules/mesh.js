// $.mesh: skeletons, skinned parts and inverse kinematics.
import * as check from './check.js';
import { extend, namespace } from './core.js';
import { submitMesh } from './draw.js';

const native = import.meta.native;

const MAX_BONES = 1024;
const MAX_ITERATIONS = 1000;
const FLOATS_PER_VERTEX = 8;

/** @typedef {{indices: Map<string, number>, bones: Float64Array}} Bones a rig for natives */
/** @type {WeakMap<object, Bones>} */
const rigs = new WeakMap();
/** @type {WeakMap<object, {rig: Bones, turns: Float64Array}>} */
const poses = new WeakMap();
/** @type {Bones} */
const NO_RIG = { indices: new Map(), bones: new Float64Array(0) };

/** @param {string} call @param {any} rig */
const bonesOf = (call, rig) =>
    rigs.get(rig) ?? check.fail(call, 'the rig', 'from $.mesh.skeleton', rig);

/** @param {string} call @param {Bones} rig @param {unknown} angles */
function turnsOf(call, { indices }, angles) {
    const turns = new Float64Array(indices.size);
    const given = check.options(call, 'angles', angles);
    for (const name of Object.keys(given)) {
        const index = indices.get(name);
        if (index !== undefined) turns[index] = check.number(call, name, given[name] ?? 0);
    }
    return turns;
}

/** Parents first, and otherwise as given. @param {string} call @param {Record<string, any>} spec */
function sortBones(call, spec) {
    /** @type {Map<string, number>} */
    const indices = new Map();
    const names = Object.keys(spec);
    check.range(call, 'the number of bones', names.length, 0, MAX_BONES);
    for (const first of names) {
        /** @type {string[]} */
        const line = [];
        for (let name = first; name && !indices.has(name); name = spec[name]?.parent) {
            if (!Object.hasOwn(spec, name) || typeof name !== 'string') {
                check.fail(call, `the parent of ${line.at(-1)}`, "a bone's name", name, RangeError);
            }
            if (line.push(name) > names.length) {
                throw new RangeError(`${call}: ${name} is its own ancestor`);
            }
        }
        for (const name of line.reverse()) indices.set(name, indices.size);
    }
    return indices;
}

/** @param {unknown} given */
function skeleton(given) {
    const call = '$.mesh.skeleton';
    const spec = check.options(call, 'the description', given);
    const indices = sortBones(call, spec);
    const bones = new Float64Array(indices.size * 5);
    for (const [name, index] of indices) {
        const bone = check.options(call, name, spec[name]);
        bones[index * 5] = indices.get(bone.parent) ?? -1;
        ['length', 'angle', 'x', 'y'].forEach((key, i) => {
            bones[index * 5 + 1 + i] = check.number(call, `${name}.${key}`, bone[key] ?? 0);
        });
    }
    const names = [...indices.keys()];
    const rig = {
        names: [...names],
        bones: () => [...names],
        spec: () => spec,
        /** @param {unknown} [angles] */
        pose(angles) {
            const at = native.pose(bones, turnsOf('rig.pose', { indices, bones }, angles));
            return Object.fromEntries(names.map(
                (name, i) => [name, { x: at[i * 3], y: at[i * 3 + 1], angle: at[i * 3 + 2] }]));
        },
        rest: () => rig.pose(),
        /** @param {any} pose @param {string} name */
        tip(pose, name) {
            const index = indices.get(name);
            if (index === undefined || !pose?.[name]) return null;
            const { x, y, angle } = pose[name];
            const length = bones[index * 5 + 1];
            return { x: x + length * Math.cos(angle), y: y + length * Math.sin(angle) };
        },
    };
    rigs.set(rig, { indices, bones });
    return rig;
}

/**
 * A part as natives take it. `influences` are dio_influences, whose bones are those of `rig`.
 * @typedef {object} Buffers
 * @property {Float32Array} verts
 * @property {Float32Array} uv
 * @property {Float32Array} colors
 * @property {Uint32Array} tris
 * @property {Int32Array} influences
 * @property {Bones} [rig]
 */
/** @type {WeakMap<object, Buffers>} */
const parts = new WeakMap();

/** A copy of a plain or typed array. @param {string} call @param {string} name @param {any} list */
const listOf = (call, name, list) =>
    Array.from(ArrayBuffer.isView(list) ? Object(list) : check.array(call, name, list ?? []));

/** @param {unknown} given */
export function part(given) {
    const call = '$.mesh.part';
    const spec = check.options(call, 'the description', given);
    const [verts, uv, tris, bones, weighted, colored] =
        ['verts', 'uv', 'tris', 'bones', 'weights', 'colors']
            .map((key) => listOf(call, key, spec[key]));
    const vertexCount = verts.length >> 1;
    verts.forEach((value, i) => check.anyNumber(call, `verts[${i}]`, value));
    const perVertex = (/** @type {(i: number) => any[]} */ make) =>
        Array.from({ length: vertexCount }, (_, i) => make(i));
    const weights = perVertex((i) => weighted[i]
        ? check.array(call, `weights[${i}]`, weighted[i]).slice(0, 4)
        : bones[i] ? [bones[i], 1] : []);
    const colors = perVertex((i) =>
        check.array(call, `colors[${i}]`, colored[i] ?? [255, 255, 255]));
    return {
        verts, uv, tris, weights, colors,
        depth: check.number(call, 'depth', spec.depth ?? 0.5),
        texture: spec.texture ?? -1,
        vertexCount,
        skinned: weights.some((pairs) => pairs.length > 0),
        spec: () => spec,
    };
}

/** @param {string} call @param {any} piece @param {Bones} rig */
function buffersOf(call, piece, rig) {
    const count = check.array(call, 'part.verts', piece.verts).length >> 1;
    let buffers = parts.get(piece);
    if (buffers?.verts.length !== count * 2 || buffers.tris.length !== piece.tris.length) {
        const colors = new Float32Array(count * 3);
        for (let i = 0; i < count * 3; i++) colors[i] = piece.colors?.[(i / 3) | 0]?.[i % 3] ?? 255;
        piece.tris.forEach((/** @type {unknown} */ index, /** @type {number} */ i) =>
            check.integer(call, `part.tris[${i}]`, index, 0, count - 1));
        parts.set(piece, (buffers = {
            verts: new Float32Array(count * 2),
            uv: new Float32Array(count * 2),
            colors,
            tris: new Uint32Array(piece.tris),
            influences: new Int32Array(count * 4),
        }));
    }
    const fitted = (/** @type {number[]} */ list) =>
        list.length > count * 2 ? list.slice(0, count * 2) : list;
    buffers.verts.set(fitted(piece.verts));
    buffers.uv.set(fitted(piece.uv ?? []));
    if (buffers.rig !== rig) {
        const shares = new Float32Array(buffers.influences.buffer);
        for (let i = 0; i < count; i++) {
            const [first, firstWeight = 1, second, secondWeight = 0] = piece.weights?.[i] ?? [];
            buffers.influences[i * 4] = rig.indices.get(first) ?? -1;
            buffers.influences[i * 4 + 1] = rig.indices.get(second) ?? -1;
            shares[i * 4 + 2] = firstWeight;
            shares[i * 4 + 3] = secondWeight;
        }
        buffers.rig = rig;
    }
    return buffers;
}

const work = { scratch: new Float32Array(8192), flat: new Float32Array(8192) };

/** @param {keyof work} name @param {number} vertices */
function workBuffer(name, vertices) {
    let { length } = work[name];
    while (length < vertices * FLOATS_PER_VERTEX) length *= 2;
    if (length > work[name].length) work[name] = new Float32Array(length);
    return work[name];
}

extend(namespace('mesh'), {
    skeleton,
    part,
    posed(rig, angles) {
        const bones = bonesOf('$.mesh.posed', rig);
        const posed = { rest: rig.rest(), pose: rig.pose(angles) };
        poses.set(posed, { rig: bones, turns: turnsOf('$.mesh.posed', bones, angles) });
        return posed;
    },
    draw(piece, angles, rig, options) {
        const call = '$.mesh.draw';
        const { tris, verts, depth = 0.5, texture } = check.options(call, 'the part', piece);
        const corners = check.array(call, 'part.tris', tris ?? []).length;
        if (!corners || corners % 3 || !verts?.length) return 0;
        const posed = poses.get(angles);
        const bones = posed?.rig ?? (rig ? bonesOf(call, rig) : NO_RIG);
        const buffers = buffersOf(call, piece, bones);
        const flat = workBuffer('flat', corners);
        native.skin(bones.bones, posed?.turns ?? turnsOf(call, bones, angles), buffers.influences,
            buffers.verts, buffers.uv, buffers.colors, buffers.tris,
            check.anyNumber(call, 'part.depth', depth),
            workBuffer('scratch', verts.length >> 1), flat);
        const chosen = check.options(call, 'options', options).texture ?? texture;
        return submitMesh(call, flat, corners, chosen);
    },
    drawBaked(vertices, texture) {
        if (!vertices || vertices.length % (3 * FLOATS_PER_VERTEX)) return 0;
        return submitMesh('$.mesh.drawBaked', vertices, undefined, texture);
    },
    ik(rig, angles, target, options) {
        const call = '$.mesh.ik';
        const { chain, bend = 1, iterations = 12, tolerance = 0.5 } =
            check.options(call, 'options', options);
        if (!rig || !chain) return null;
        const bones = bonesOf(call, rig);
        const indices = check.array(call, 'chain', chain)
            .map((name) => bones.indices.get(name) ?? -1);
        if (!indices.length || indices[0] < 0) return null;
        const { x, y } = check.point(call, 'the target', target);
        const turns = turnsOf(call, bones, angles);
        const tip = native.reach(bones.bones, turns, new Int32Array(indices), x, y,
            check.number(call, 'bend', bend) < 0,
            check.range(call, 'iterations', iterations, 0, MAX_ITERATIONS),
            check.range(call, 'tolerance', tolerance, 0));
        const distance = Math.hypot(tip.x - x, tip.y - y);
        return {
            angles: Object.fromEntries(indices.map((index, i) => [chain[i], turns[index]])),
            reached: distance <= tolerance,
            distance,
            tip,
        };
    },
    scratchSize: () => work.scratch.length,
    flatSize: () => work.flat.length,
});
