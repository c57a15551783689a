import {
    BLACK, BLUE, equal, frames, GREEN, near, pixel, RED, square, test, throws, WHITE,
} from './harness.js';

const { real2d } = $;
const SKIN = [250, 205, 170], HAIR = [170, 80, 40], EYE = [40, 90, 140];
const same = (a, b) => a.length === b.length && a.every((byte, i) => byte === b[i]);
const rgbAt = (id, x, y) => [...real2d.pixels(id).subarray((y * 128 + x) * 4)].slice(0, 3);
/** A head whose picture's pixel (x, y) is at (left + x, y). */
const head = (left = 0) =>
    $('<real2d>').at(left + 64, 64).size(128, 128).real2dSrc('a.r2d4').real2dSize(128);

test('the module, as it is introduced', () => {
    const id = $.real2d.load('demos/real2d/assets/head_real2d_v4.r2d4');
    const sprite = $.real2d.frame(id, { yaw: 1.05, blink: 0, mouth: 0, scale: 512 });
    const info = $.real2d.info(id);
    equal([info.sprite, info.canvas, info.yaw, info.ok], [sprite, 512, 1.05, true]);
    equal($.real2d.pixels(id).length, 512 * 512 * 4);
    equal([$.real2d.debugSetAtlas(id, null), $.real2d.dispose(id)], [true, true]);
    equal($.gfx.textureSize(sprite), null);
});

test('the node, as it is introduced', async () => {
    $('<real2d>', { id: 'head' })
        .at(400, 300).size(512, 512)
        .real2dSrc('demos/real2d/assets/head_real2d_v4.r2d4')
        .real2dPose(0.6, { blink: 0 })
        .appendTo($.world);
    $('#head').real2dYaw($.time.now());
    $('#head').real2dSpin(0.8);
    const [yaw, start] = [$('#head').real2dInfo().yaw, $.time.now()];
    await frames(3);
    near($('#head').get(0).real2d.yaw, yaw + 0.8 * ($.time.now() - start));
    equal($('#head').real2dInfo().frames, 6);
});

test('ids are shared by path, and the lowest free one is used again', () => {
    equal([real2d.load('a.r2d4'), real2d.load('b.r2d4'), real2d.load('a.r2d4')], [0, 1, 0]);
    equal([...real2d.handles()],
        [['a.r2d4', { id: 0, users: 2 }], ['b.r2d4', { id: 1, users: 1 }]]);
    equal([real2d.dispose(0), real2d.dispose(0), real2d.dispose('1')], [true, false, false]);
    for (const call of ['frame', 'pixels', 'info', 'provenance', 'provenanceMap', 'patchWeights',
        'atlasPixels', 'debugSetAtlas']) throws(() => real2d[call](0), RangeError, 'loaded');
    equal([real2d.load('./b.r2d4'), real2d.info(0).path], [0, 'b.r2d4']);
    [0, 1].forEach(real2d.dispose);
});

test('bad files and options are refused', () => {
    for (const path of [7, '', 'absent.r2d4', 'tiny.r2d4']) {
        throws(() => real2d.load(path), TypeError);
    }
    throws(() => real2d.load('cut.r2d4'), RangeError, 'cut.r2d4');
    equal(real2d.handles().size, 0);
    const id = real2d.load('a.r2d4');
    for (const options of [{ yaw: NaN }, { blink: Infinity }, { mouth: 'wide' }, { scale: 127.9 },
        { scale: 1025 }, { pitch: 0.1 }, { expression: 'smile' }, { pose: { arm: 1 } }]) {
        throws(() => real2d.frame(id, options), RangeError, '$.real2d.frame');
    }
    real2d.frame(id, { yaw: null, blink: null, scale: 1024.9, pitch: 1, clampPitch: true });
    real2d.dispose(id);
});

test('a frame has pixels, facts and a sprite', () => {
    const id = real2d.load('a.r2d4');
    equal([real2d.pixels(id).length, real2d.pixels(id).some(Boolean)], [128 * 128 * 4, false]);
    const sprite = real2d.frame(id);
    real2d.pixels(id).fill(9);
    equal(rgbAt(id, 47, 68), EYE);
    equal(real2d.frame(id, { blinkL: 5 }), sprite);
    equal(real2d.frame(id, { blink: 5 }), sprite);
    equal(rgbAt(id, 47, 68), SKIN);
    equal([...$.gfx.pixels(sprite).subarray((68 * 128 + 47) * 4)].slice(0, 3), SKIN);
    const info = real2d.info(id);
    equal([info.stage, info.dim, info.rank, info.features, info.yaw_K, info.patches, info.rings],
        ['A-head-only', 50, 2, 3, 1, 10, 1]);
    equal([info.patches_drawn, info.triangles_drawn, info.fold_rejects, info.max_coverage],
        [8, 64, 0, 0]);
    equal([info.patch_ids[2], info.patch_rects.hair], ['hair', [128, 0, 192, 64]]);
    equal(Object.keys(info.ms), ['clear', 'evaluate', 'raster', 'composite', 'encode', 'upload']);
    equal($.gfx.textureSize(real2d.frame(id, { scale: 200 })), { w: 200, h: 200 });
    const weights = real2d.patchWeights(id, Math.PI / 2);
    equal(weights.map((patch) => patch.id).slice(0, 3), ['front', 'hair', 'eye_r']);
    near(weights[2], { ring: -1, gate: 7 / 27, depth: 2, dx: 27 / 64, sx: 0.7, sy: 1 });
    real2d.dispose(id);
});

test('provenance and validation, once asked for', () => {
    const id = real2d.load('a.r2d4');
    real2d.frame(id);
    throws(() => real2d.provenance(id, 47, 68), RangeError, 'provenance: true');
    throws(() => real2d.provenanceMap(id), RangeError);
    real2d.frame(id, { yaw: 2, provenance: true, validate: true });
    real2d.frame(id);
    const origin = real2d.provenance(id, 47, 68);
    equal([origin.patch, origin.rgba, origin.x], ['eye_r', [...EYE, 255], 47]);
    near(origin, { u: 0.875, v: 0.125 }, 0.01);
    for (const [x, y] of [[0, 0], [-1, 64], [192, 64], [64, 128], [NaN, 1]]) {
        equal(real2d.provenance(id, x, y), null);
    }
    equal([real2d.provenanceMap(id)[68 * 128 + 47], real2d.info(id).max_coverage], [4, 1]);
    real2d.dispose(id);
});

test('a replaced atlas shows in later frames only', () => {
    const id = real2d.load('a.r2d4');
    const atlas = real2d.atlasPixels(id);
    throws(() => real2d.debugSetAtlas(id, atlas.subarray(1)), TypeError);
    throws(() => real2d.debugSetAtlas(id, [1]), TypeError);
    real2d.frame(id);
    real2d.debugSetAtlas(id, new Uint8Array(atlas.length + 1).subarray(1));
    equal([rgbAt(id, 47, 68), real2d.info(id).atlas_mutated], [EYE, true]);
    real2d.frame(id);
    equal([real2d.pixels(id).some(Boolean), real2d.atlasPixels(id).some(Boolean)], [false, false]);
    real2d.debugSetAtlas(id, null);
    real2d.frame(id);
    equal([rgbAt(id, 47, 68), same(real2d.atlasPixels(id), atlas)], [EYE, true]);
    real2d.dispose(id);
});

test('yaw wraps, and whole turns give the same bytes', () => {
    near([undefined, -1e-20, -1, 7, 2 * Math.PI].map((yaw) => real2d.yaw(yaw)),
        [0, 0, 2 * Math.PI - 1, 7 - 2 * Math.PI, 0], 1e-12);
    for (const yaw of [NaN, '1', null]) throws(() => real2d.yaw(yaw), RangeError);
    const node = head();
    const first = real2d.pixels(node.real2d.id);
    for (const turns of [-1, 1, 2, 0.1]) {
        node.real2dYaw(turns * 2 * Math.PI);
        equal(same(real2d.pixels(node.real2d.id), first), turns !== 0.1);
    }
});

test('nodes of one character have their own poses', async () => {
    head().real2dPose(0, { blink: 1 }).real2dPose(0, { mouth: NaN });
    head(128).real2dYaw(Math.PI);
    head(256).angle(1); // which is ignored
    await frames();
    equal([pixel(47, 68), pixel(128 + 47, 68), pixel(256 + 47, 68)], [SKIN, HAIR, EYE]);
    equal(real2d.handles().get('a.r2d4').users, 3);
    $('real2d').remove();
    equal(real2d.handles().size, 0);
});

test('a node that comes into view shows its latest pose at once', async () => {
    const node = head().at(-500, 64);
    await frames(2);
    const { sprite } = node.real2d;
    node.real2dYaw(Math.PI).at(64, 64);
    await frames();
    equal(pixel(47, 68), HAIR);
    node.real2dYaw(0);
    equal([...$.gfx.pixels(sprite).subarray((68 * 128 + 47) * 4)].slice(0, 3), EYE);
});

test('a character takes part in depth and blending', async () => {
    head().z(0.5);
    head(128).color('#f00').blend('add').alpha(0.5);
    engine.submitMesh(square(0, 0, 60, 0.25, RED));
    engine.submitMesh(square(0, 70, 128, 0.75, RED));
    await frames();
    equal([pixel(50, 55), pixel(64, 85), pixel(2, 126), pixel(126, 2)], [RED, SKIN, RED, BLACK]);
    near(pixel(128 + 64, 85), [125, 0, 0], 1);
});

test('a node needs a character', () => {
    const node = $('<real2d>');
    equal([node.w, node.h, node.real2dInfo(), node.real2d], [512, 512, null, null]);
    throws(() => $('<rect>').real2dSrc('a.r2d4'), TypeError, '<rect>');
    for (const method of ['Pose', 'Yaw', 'Spin', 'Size', 'Reload']) {
        throws(() => node[`real2d${method}`](200), TypeError, 'real2dSrc');
    }
    node.real2dSrc('a.r2d4').real2dPose(1, { blink: 1 }).real2dSize(199.6).real2dSpin(1);
    throws(() => node.real2dSize(64), RangeError);
    throws(() => node.real2dSrc('cut.r2d4'), RangeError);
    near(node.real2d, { yaw: 1, blink: 1, size: 200, spin: 1 });
    near(node.real2dSrc('b.r2d4').real2d, { yaw: 0, blink: 0, size: 512, spin: 0 });
    equal([...real2d.handles().keys()], ['b.r2d4']);
    real2d.dispose(node.real2d.id);
    equal(node.real2dInfo(), null);
    equal($('<real2d>', { src: 'a.r2d4' }).real2dInfo().asset_id, 0);
});

// boxes.r2d4 is baked from plain boxes on a canvas of 160: a face with a band that tilts, two eyes
// and a mouth, and an arm that hangs from it and carries a hand.
const BODY = [200, 200, 200], BAND = [255, 255, 0], LID = [0, 255, 255], SMILE = [255, 0, 255];
const POSES = [
    [{}, [80, 33, BAND], [58, 58, BLUE], [102, 58, BLUE], [80, 86, BODY], [62, 80, BODY],
        [80, 110, RED], [80, 146, GREEN]],
    [{ pitch: Math.PI / 6 }, [80, 33, BODY], [80, 39, BAND]],
    [{ pitch: -Math.PI / 12 }, [80, 28, BAND], [80, 34, BODY]],
    [{ pitch: 2, clampPitch: true }, [80, 39, BAND]],
    [{ blinkL: 1 }, [58, 58, BLUE], [102, 58, LID], [102, 50, BODY]],
    [{ blinkR: 1 }, [58, 58, LID], [102, 58, BLUE]],
    [{ blink: 1 }, [58, 58, LID], [102, 58, LID]],
    [{ mouth: 1 }, [80, 86, [64, 0, 0]]],
    [{ gaze: { x: 1, y: 0 } }, [56, 58, WHITE], [66, 58, BLUE], [110, 58, BLUE]],
    [{ gaze: { x: 0, y: -9 } }, [58, 60, WHITE], [58, 51, BLUE]],
    [{ expression: 'happy' }, [62, 80, SMILE]],
    [{ expression: 'happy', expressionAmount: 0 }, [80, 80, [128, 0, 0]]],
    [{ pose: { arm: 9 } }, [72, 108, RED], [55, 138, GREEN], [80, 146, BLACK]],
    [{ pose: { hand: -0.5 } }, [80, 110, RED], [90, 144, GREEN], [78, 148, BLACK]],
];
const boxes = (x, y) =>
    $('<real2d>', { src: 'boxes.r2d4' }).at(x, y).size(160, 160).real2dSize(160);

test('a baked character tilts, winks, speaks, looks, smiles and swings', async () => {
    const id = real2d.load('boxes.r2d4');
    for (const [state, ...spots] of POSES) {
        const node = boxes(80, 80).real2dPose(0, state);
        const framed = $.gfx.pixels(real2d.frame(id, state));
        await frames();
        for (const [x, y, color] of spots) {
            near(pixel(x, y), color, 1);
            near([...framed.subarray((y * 160 + x) * 4, (y * 160 + x) * 4 + 3)], color, 1);
        }
        node.remove();
    }
    throws(() => real2d.frame(id, { pitch: 0.6 }), RangeError, 'pitch');
    throws(() => real2d.frame(id, { expression: 'sad' }), RangeError, 'happy');
    throws(() => real2d.frame(id, { pose: { leg: 0 } }), RangeError, 'hand');
    real2d.dispose(id);
});

test('a character is lit, and hidden where nobody has looked', async () => {
    $.light.look({ fadeRate: 0, vignette: 0, grain: 0, heartbeat: 0 })
        .map({ view: 'top', tile: [40, 40], walls: Array(10).fill('.....#....') });
    const viewer = $('<group>', { x: 100, y: 140, viewer: { radius: 20 } });
    boxes(100, 100);
    boxes(320, 100);
    boxes(320, 300).lit(false);
    await frames(2);
    near(pixel(60, 110), BODY, 12);
    equal([pixel(280, 110), pixel(280, 310)], [BLACK, BODY]);
    viewer.lamp({ color: 'red', strength: 1 });
    await frames(2);
    const [red, , blue] = pixel(60, 110);
    equal(red > blue + 30, true);
    viewer.remove();
    await frames(2);
    equal(pixel(60, 110).every((level) => level > 0 && level < 120), true);
    $.light.map(null);
});
