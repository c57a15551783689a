// version-6.r2d4 and sprite.r2d4 are the characters of test_motion.c.
import { BLACK, equal, frames, near, pixel, test, throws } from './harness.js';

const RED = [224, 32, 32];
const walker = (attributes = {}) =>
    $('<real2d>', { src: 'version-6.r2d4', x: 128, y: 128, w: 256, h: 256, ...attributes });
const footOf = (node) => node.real2dPoint('left foot');

test('a clip of drawn frames keeps its times, loops and tells its events', async () => {
    const node = $('<real2d>', { src: 'sprite.r2d4', play: 'run' });
    let steps = 0;
    node.on('step', ({ data }) => (equal(data, { clip: 'run', frame: 1 }), steps++));
    const shown = [];
    for (let i = 0; i < 18; i++) {
        await frames();
        shown.push(node.play('run').real2d.clipFrame);
    }
    equal([shown.filter((frame) => frame === 1).length, steps], [12, 2]);
    node.playing(false);
    const held = node.real2d.clipFrame;
    await frames(4);
    equal(node.real2d.clipFrame, held);
    throws(() => node.play('rnu'), RangeError, '"run"');
});

test('.frame goes to a frame of the clip, which plays on or stays paused', async () => {
    const node = $('<real2d>', { src: 'sprite.r2d4', play: 'run' }).frame(1);
    equal([node.frame(), node.real2d.clipFrame, node.playing()], [1, 1, true]);
    node.playing(false).frame(0);
    await frames(12);
    equal([node.frame(), node.playing()], [0, false]);
    node.playing(true);
    await frames(4);
    equal(node.frame(), 1);
    throws(() => node.frame(-1), RangeError, 'below 0');
});

test('a character that is unpacked ahead gives the same picture', () => {
    const [plain, ahead] = [undefined, { width: 256 }].map((options) => {
        const id = $.real2d.load('version-6.r2d4', options);
        $.real2d.frame(id, { yaw: 1 });
        const sum = $.real2d.pixels(id).reduce((total, byte) => (total * 31 + byte) | 0);
        $.real2d.dispose(id);
        return sum;
    });
    equal([ahead, plain !== 0], [plain, true]);
    throws(() => $.real2d.load('version-6.r2d4', { width: 0 }), RangeError, 'width');
});

test('a clip that does not loop ends once, holds, and can start again', async () => {
    const node = walker().play('hop', { speed: 2 });
    const hip = node.real2dPoint('leg.L').y;
    let ends = 0;
    node.on('animEnd', () => ends++);
    await frames(12);
    equal([ends, node.playing()], [1, false]);
    near(node.real2dPoint('leg.L').y, hip - 20, 0.1);
    equal(node.play('hop').real2d.clipFrame < 0.001, true);
});

test('clips fade in, out and into each other without a jump', async () => {
    const node = walker().real2dYaw(Math.PI / 2);
    let before = footOf(node), farthest = 0;
    for (let i = 0; i < 60; i++) {
        if (i % 15 === 0) node.play(i % 30 ? 'hop' : 'walk', { fade: 300, speed: 0.25 });
        if (i === 50) node.real2dRest({ fade: 150 });
        await frames();
        const now = footOf(node);
        equal(Math.hypot(now.x - before.x, now.y - before.y) < 5, true);
        farthest = Math.max(farthest, now.x - 128);
        before = now;
    }
    equal([farthest > 10, node.real2d.clip], [true, null]);
    node.real2dPose({ clip: 'walk', frame: 0 });
    near(footOf(node).angle, -Math.PI / 6, 0.01);
    near(footOf(node.real2dBlend('hop', 0.5)).angle, -Math.PI / 12, 0.01);
});

test('it faces the way that it goes', async () => {
    const node = walker();
    const ways = [[0, 5], [3, 0], [0, -1], [0, 0], [-2, 2]];
    near(ways.map(([x, y]) => node.real2dFace(x, y).real2d.yaw / Math.PI), [0, 0.5, 1, 1, 1.75]);
    node.real2dFace({ x: 1, y: 1 }, { speed: 6 });
    await frames(3);
    near(node.real2d.yaw, 1.75 * Math.PI + 0.3);
    await frames(20);
    near(node.real2d.yaw, Math.PI / 4);
});

test('a weapon keeps to its landmark, and the point is where the picture has it', async () => {
    const node = walker({ w: 128, h: 128, flipX: true }).real2dYaw(Math.PI / 2).play('walk');
    const sword = $('<group>');
    node.real2dAttach(sword, 'left foot');
    for (let i = 0; i < 5; i++) {
        await frames();
        near({ x: sword.x, y: sword.y }, footOf(node).local);
    }
    node.real2dPose({ clip: 'walk' });
    await frames();
    equal(footOf(node).x < 120, true);
    near(pixel(Math.floor(footOf(node).x), Math.floor(footOf(node).y) - 1), RED, 2);
    throws(() => node.real2dPoint('hand'), RangeError, 'left foot');
});

test('what a far part holds is behind the body, and what a near one holds before it', async () => {
    const node = walker();
    const held = $('<rect>', { w: 600, h: 600, color: '#0000ff' });
    for (const mode of ['y', 'depth', 'layer']) {
        $.world.sort(mode);
        for (const point of ['left foot', 'hat']) {
            node.real2dAttach(held, point);
            await frames(2);
            equal([mode, pixel(128, 110)[2] === 255], [mode, point === 'hat']);
        }
    }
});

test('springs answer to the node, but not to a jump', async () => {
    const node = walker();
    await frames(3);
    const still = node.real2d.computed;
    node.at(300, 128);
    await frames(3);
    equal(node.real2d.computed, still);
    node.velocity(-200, 0);
    await frames(5);
    equal(node.real2d.computed >= still + 3, true);
});

test('skins, tints and hidden parts are kept until they are changed', async () => {
    const node = walker().real2dPose({ skin: 'party', hide: 'leg.L', tint: { body: 'red' } });
    await frames();
    equal([pixel(128, 33), pixel(154, 200), pixel(100, 110)],
        [[255, 255, 255], BLACK, [128, 0, 0]]);
    node.real2dPose(0, { tint: null, skin: null });
    await frames();
    equal([pixel(128, 33), node.real2d.hide, node.real2d.tint], [BLACK, ['leg.L'], {}]);
    throws(() => node.real2dPose({ skin: 'patry' }), RangeError, '"party"');
    throws(() => node.real2dPose({ bend: { tail: { swign: 1 } } }), Error, 'swing');
    throws(() => node.real2dPose(0, { blnik: 1 }), Error, 'blink');
    throws(() => node.real2dPose(0, { blink: 'shut' }), TypeError);
    throws(() => node.real2dPose({ frame: 1 }), TypeError, 'clip');
});

test('a picture has the size drawn, and is computed only if it changed and shows', async () => {
    const node = walker({ w: 100, h: 100 });
    await frames(2);
    near(node.real2d, { drawnSize: 100, size: 512, computed: 1 });
    node.real2dYaw(0).real2dPose({ blink: 0 });
    await frames(2);
    equal(node.real2d.computed, 1);
    node.scale(2);
    await frames(2);
    near(node.real2d, { drawnSize: 200, computed: 2 });
    node.at(-900, 0);
    await frames(2);
    node.real2dSpin(1);
    await frames(4);
    equal(node.real2d.computed, 2);
});

test('each of a crowd shows its own pose', async () => {
    const crowd = Array.from({ length: 12 }, (_, i) =>
        walker({ x: 32 + i % 6 * 64, y: 32 + Math.floor(i / 6) * 64, w: 64, h: 64 }));
    for (const turn of [0, 1]) {
        crowd.forEach((node, i) => node.real2dYaw((i + turn) % 2 * Math.PI));
        if (turn) crowd.splice(3, 2).forEach((node) => node.remove());
        await frames(2);
        for (const { x, y, real2d } of crowd) {
            near(pixel(x + (real2d.yaw ? -7 : 6), y + 15), RED, 2);
        }
    }
});

test('pixel art is drawn from its own grid', async () => {
    const node = walker({ src: 'sprite.r2d4', pixelArt: true });
    await frames();
    equal([node.real2d.drawnSize, pixel(63, 48), pixel(64, 48), pixel(64, 47)],
        [32, BLACK, RED, BLACK]);
    throws(() => walker({ pixelArt: true }), RangeError, 'pixel art');
});

test('a mouth follows a voice, and closes after it', async () => {
    const node = walker().real2dSpeak($.sound.play('hum.mp3'));
    await frames(15);
    equal(node.real2d.mouth > 0.5, true);
    $.sound.stopAll();
    await frames(20);
    equal(node.real2d.mouth, 0);
});

test('a mask and a character share a frame', async () => {
    walker().mask($('<rect>', { x: 200, y: 128, w: 144, h: 256 }).hide());
    await frames(2);
    equal([pixel(154, 200), pixel(102, 200)], [RED, BLACK]);
});

test('with no pivot, a character stands on its feet and not on its canvas\'s edge', async () => {
    $.world.sort('depth');
    walker();
    const post = $('<rect>', { x: 128, w: 100, h: 200, pivotY: 1, color: '#0000ff' });
    for (const y of [215, 240]) {
        post.y = y;
        await frames(2);
        equal([y, pixel(128, 110)[2] === 255], [y, y > 224]);
    }
});
