// Drawing by hand: $.gfx.draw, layers, clips, masks, targets, fog and raw meshes.
import * as check from './check.js';
import { checkColor, WHITE } from './color.js';
import { engine, extend, hooks, namespace } from './core.js';
import { BLENDS } from './sprites.js';
import { checkLiveTexture, checkTexture, native as textures } from './textures.js';
import { settings } from './world.js';

export const native = import.meta.native;
const { anyNumber } = check;

// As in queue.h and draw.h.
const [ABOVE_SCENE, IN_SCENE, ABOVE_SCENE_WITH_DEPTH] = [0, 1, 2];
const [RECT, ELLIPSE, GLOW] = [0, 1, 2];

hooks.tick.unshift(native.beginTick); // before timers, which may draw
hooks.beforeFrame.push(native.beginFrame);

/** What drawing natives take first. It is reused, so a draw makes no object. */
export const style = { color: WHITE, stratum: ABOVE_SCENE, z: 0, blend: 0, angle: 0 };

/**
 * Fills `style`.
 * @param {string} call @param {unknown} color @param {Record<string, any>} options
 */
export function readStyle(call, color, { z, blend, angle = 0, alpha }) {
    let packed = color === undefined ? WHITE : checkColor(call, 'the colour', color);
    if (alpha !== undefined) {
        const share = Math.min(Math.max(anyNumber(call, 'alpha', alpha), 0), 1);
        packed = (packed & 0xffffff) | (Math.round((packed >>> 24) * share) << 24);
    }
    style.color = packed;
    style.stratum = z === undefined ? ABOVE_SCENE : IN_SCENE;
    style.z = z === undefined ? 0 : anyNumber(call, 'z', z);
    style.blend = blend === undefined ? 0 : check.oneOf(call, 'blend', blend, BLENDS);
    style.angle = anyNumber(call, 'angle', angle);
}

/**
 * @param {string} call @param {number} kind @param {number} x @param {number} y of its centre
 * @param {number} w @param {number} h @param {unknown} color @param {unknown} given
 */
function shape(call, kind, x, y, w, h, color, given) {
    const options = check.options(call, 'options', given);
    readStyle(call, color, options);
    native.shape(style.color, style.stratum, style.z, style.blend, style.angle, kind, x, y, w, h,
        0.5, 0.5, anyNumber(call, 'cornerRadius', options.cornerRadius ?? 0),
        anyNumber(call, 'outline', options.outline ?? 0));
}

/**
 * @param {string} call @param {number} kind @param {unknown} x @param {unknown} y
 * @param {unknown} radius @param {unknown} color @param {unknown} options
 */
function round(call, kind, x, y, radius, color, options) {
    const side = Math.max(anyNumber(call, 'the radius', radius), 0) * 2;
    shape(call, kind, anyNumber(call, 'x', x), anyNumber(call, 'y', y), side, side, color, options);
}

const gfx = namespace('gfx');
extend((gfx.draw = {}), {
    rect(x, y, w, h, color, options) {
        const call = '$.gfx.draw.rect';
        shape(call, RECT, anyNumber(call, 'x', x) + anyNumber(call, 'w', w) / 2,
            anyNumber(call, 'y', y) + anyNumber(call, 'h', h) / 2, w, h, color, options);
    },
    circle: (x, y, radius, color, options) =>
        round('$.gfx.draw.circle', ELLIPSE, x, y, radius, color, options),
    glow(x, y, radius, color, options) {
        const call = '$.gfx.draw.glow';
        round(call, GLOW, x, y, radius, color,
            { blend: 'add', ...check.options(call, 'options', options) });
    },
    line(x1, y1, x2, y2, color, width = 1, options) {
        const call = '$.gfx.draw.line';
        const dx = anyNumber(call, 'x2', x2) - anyNumber(call, 'x1', x1);
        const dy = anyNumber(call, 'y2', y2) - anyNumber(call, 'y1', y1);
        readStyle(call, color, check.options(call, 'options', options));
        anyNumber(call, 'the width', width);
        // One along an axis is a plain rectangle, with crisp edges.
        const [w, h, angle] = dx === 0 ? [width, Math.abs(dy), 0]
            : [Math.hypot(dx, dy), width, dy === 0 ? 0 : Math.atan2(dy, dx)];
        native.shape(style.color, style.stratum, style.z, style.blend, angle, RECT, x1 + dx / 2,
            y1 + dy / 2, w, h, 0.5, 0.5, 0, 0);
    },
    sprite(source, x, y, w, h, given) {
        const call = '$.gfx.draw.sprite';
        const options = check.options(call, 'options', given);
        const id = checkTexture(call, 'the picture', source);
        const region = options.region && check.array(call, 'region', options.region);
        if (w === undefined || h === undefined) {
            const size = region ? { w: region[2], h: region[3] } : textures.size(id);
            w ??= size?.w ?? 0;
            h ??= size?.h ?? 0;
        }
        const centreX = anyNumber(call, 'x', x) + anyNumber(call, 'w', w) / 2;
        const centreY = anyNumber(call, 'y', y) + anyNumber(call, 'h', h) / 2;
        readStyle(call, options.color, options);
        if (!id) return;
        native.sprite(style.color, style.stratum, style.z, style.blend, style.angle, id, centreX,
            centreY, w, h, region?.[0] ?? 0, region?.[1] ?? 0, region?.[2] ?? 0, region?.[3] ?? 0,
            options.flipX, options.flipY, settings.linear);
    },
});

extend(gfx, {
    layer: (layer) =>
        native.layer(layer === undefined ? NaN : check.number('$.gfx.layer', 'the layer', layer)),
    clip(x, y, w, h) {
        const call = '$.gfx.clip';
        if (x === undefined || x === null) native.setClip(false, 0, 0, 0, 0);
        else native.setClip(true, check.number(call, 'x', x), check.number(call, 'y', y),
            check.number(call, 'w', w), check.number(call, 'h', h));
    },
    mask(drawMask, draw, options) {
        const call = '$.gfx.mask';
        native.withMask(check.callback(call, "the mask's function", drawMask),
            check.callback(call, 'the drawing function', draw),
            check.options(call, 'options', options).outside);
    },
    drawTo(texture, draw, options) {
        const call = '$.gfx.drawTo';
        const { clear } = check.options(call, 'options', options);
        native.drawTo(checkLiveTexture(call, 'the target', texture).id,
            check.callback(call, 'the drawing function', draw), clear !== undefined,
            checkColor(call, 'clear', clear ?? 0));
    },
    fog(fog) {
        const call = '$.gfx.fog';
        const { color = settings.color, near = 0, far = 1 } =
            check.options(call, 'the fog', fog === false ? null : fog);
        native.setFog(!!fog, checkColor(call, 'color', color),
            check.range(call, 'near', near, 0, 1),
            Math.max(check.range(call, 'far', far, near, 1), Number.EPSILON));
    },
});

/** @param {string} call @param {any} vertices @param {unknown} count @param {unknown} texture */
export function submitMesh(call, vertices, count, texture) {
    if (!ArrayBuffer.isView(vertices) || vertices instanceof DataView) {
        check.fail(call, 'vertices', 'a Float32Array', vertices);
    }
    const floats = vertices instanceof Float32Array ? vertices : new Float32Array(Object(vertices));
    return native.mesh(floats, anyNumber(call, 'count', count ?? Infinity),
        checkTexture(call, 'texture', texture ?? -1), settings.linear);
}

extend(engine, {
    submitMesh: (vertices, count, texture) =>
        submitMesh('engine.submitMesh', vertices, count, texture),
    drawRect(x = 0, y = 0, w = 0, h = 0, color = WHITE) {
        const call = 'engine.drawRect';
        native.shape(checkColor(call, 'the colour', color), ABOVE_SCENE_WITH_DEPTH, 0, 0, 0, RECT,
            anyNumber(call, 'x', x), anyNumber(call, 'y', y), anyNumber(call, 'w', w),
            anyNumber(call, 'h', h), 0.5, 0.5, 0, 0);
    },
});
