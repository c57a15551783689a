// The depth buffer, and $.debug.render.
import * as check from './check.js';
import { engine, extend, namespace } from './core.js';
import { native as draw } from './draw.js';
import { native as nodes, wrap } from './nodes.js';

const native = import.meta.native;

/** What modules with passes over the whole picture report of them. */
export const effects = {
    post: false, bloom: false, bloom_ready: false, fx_pipelines: false,
    bloom_w: 0, bloom_h: 0, fx: 0, fx_cmds: 0,
};

/** @param {string} call @param {unknown} x @param {unknown} y */
const hitAt = (call, x, y) =>
    native.pick(check.anyNumber(call, 'x', x), check.anyNumber(call, 'y', y));

function depthInfo() {
    const enabled = native.enabled();
    const { frames } = native.renderer();
    const counts = draw.meshCounts();
    // A frame's meshes go to the renderer together, so three of the counts are one.
    const { meshFrames } = counts;
    return {
        enabled, texture: enabled, pipeline: true, meshBuf: counts.meshBuilt > 0,
        frames, revision: frames, ...counts,
        meshDraws: meshFrames, meshDrawn: meshFrames, uploads: meshFrames,
    };
}

extend(engine, {
    depth: native.enabled,
    setDepth: (on = true) => native.setEnabled(on),
    depthInfo,
});

extend(namespace('gfx'), {
    depth: (on) => (on === undefined ? native.enabled() : native.setEnabled(on)),
    depthAt: check.orPoint('$.gfx.depthAt', (x, y) => hitAt('$.gfx.depthAt', x, y).z),
    pick: check.orPoint('$.gfx.pick', (x, y) => {
        const { id } = hitAt('$.gfx.pick', x, y);
        return nodes.exists(id) ? wrap(id) : wrap();
    }),
});

extend(namespace('debug'), {
    render: () => ({ info: { ...effects, ...native.renderer() }, depth: depthInfo() }),
});
