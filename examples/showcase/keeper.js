// A Real2D character: flat drawings that the engine warps and blends to face any way.
import { depthAt } from './stage.js';

const X = 1075;
const FEET = 642;
const SIZE = 512;
const TOP = FEET - 484;
const Z = depthAt(700) - 0.01;
const TURN = 2 * Math.PI;
const WORDS_A_SECOND = 3;

/** @type {{seconds: number, yaw: number, say?: string, mood?: string, lamp?: number}[]} */
const ROUTINE = [
    { seconds: 4, yaw: -0.15, say: 'Evening! Mind the kraken.', mood: 'happy', lamp: 0.3 },
    { seconds: 3.5, yaw: 0, say: 'I am only flat drawings. Watch this.' },
    { seconds: 7, yaw: TURN },
    { seconds: 3, yaw: TURN - 1, say: 'Has it grown?', mood: 'surprised', lamp: 0.5 },
    { seconds: 3, yaw: TURN - 0.6, say: 'Leave those boats alone!', mood: 'stern', lamp: 0.2 },
    { seconds: 3, yaw: TURN + 0.4, say: 'It never listens.', mood: 'worried' },
];

/** @param {number} from @param {number} to @param {number} share */
const mix = (from, to, share) => from + (to - from) * Math.min(share, 1);

/** @param {string} words */
function drawBubble(words) {
    const [width] = $.gfx.measureText(words, 20);
    const [x, y] = [Math.min(X - width / 2, 1240 - width), TOP - 48];
    $.gfx.draw.rect(X - 8, y + 26, 16, 16, '#fff6e6', { angle: Math.PI / 4 });
    $.gfx.draw.rect(x - 18, y - 10, width + 36, 46, '#fff6e6', { cornerRadius: 23 });
    $.gfx.text(words, x, y, { size: 20, color: '#2b1d38' });
}

export function addKeeper() {
    const keeper = $('<real2d>', { src: 'art/keeper.r2d4', name: 'The keeper', z: Z })
        .size(SIZE, SIZE).at(X, TOP + SIZE / 2).appendTo($.world);
    let [step, elapsed, from] = [0, 0, ROUTINE[0].yaw];
    let [turned, pitch, lamp] = [0, 0, 0];
    let before = $.input.mouse();

    $.update((dt) => {
        if ((elapsed += dt) > ROUTINE[step].seconds) {
            from = ROUTINE[step].yaw;
            step = (step + 1) % ROUTINE.length;
            if (step === 0) from -= TURN;
            elapsed = 0;
        }
        const beat = ROUTINE[step];
        const time = $.time.now();
        const pointer = $.input.mouse();

        // A drag or the arrows turn him, and he finds his way back when he is let go.
        const arrows = $.input.vec('arrows');
        const held = $.input.mouseDown() && !$.input.mousePressed();
        turned += arrows.x * dt * 2 + (held ? (pointer.x - before.x) / 130 : 0);
        pitch += arrows.y * dt + (held ? (pointer.y - before.y) / 260 : 0);
        pitch = Math.max(-0.34, Math.min(pitch, 0.34));
        before = pointer;
        if (!held && !arrows.x && !arrows.y) {
            turned = mix(turned, Math.round(turned / TURN) * TURN, dt);
            pitch = mix(pitch, beat.say ? 0 : Math.sin(elapsed * 0.9) * 0.3, dt * 2);
        }

        const share = Math.min(elapsed / (beat.say ? 0.8 : beat.seconds), 1);
        const talking = elapsed < (beat.say?.split(' ').length ?? 0) / WORDS_A_SECOND;
        lamp = mix(lamp, beat.lamp ?? 0, dt * 4);
        keeper.real2dPose(mix(from, beat.yaw, share * share * (3 - 2 * share)) + turned, {
            pitch,
            blink: 1.5 - Math.abs((time % 3.7) - 3.5) * 12,
            blinkL: step === 1 ? 4 - Math.abs(elapsed - 2.7) * 12 : 0,
            mouth: talking ? Math.abs(Math.sin(elapsed * Math.PI * WORDS_A_SECOND)) : 0,
            gaze: pointer.x || pointer.y ? [(pointer.x - X) / 400, (pointer.y - 320) / 400] : null,
            expression: beat.mood ?? null,
            expressionAmount: Math.min(elapsed, beat.seconds - elapsed) * 8,
            pose: {
                head: Math.sin(time * 1.1) * 0.04,
                'arm.L': Math.sin(time * 1.1 + 1) * 0.05,
                'arm.R': lamp,
                lantern: Math.sin(time * 2.3) * 0.12 - lamp,
            },
        });
    });
    $.render(() => {
        const { say } = ROUTINE[step];
        if (say) drawBubble(say);
    });
}
