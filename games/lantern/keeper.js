// The hero: one Real2D character, turned and posed afresh in every tick.
import { CELL, FIRE, footing, onScreen, turn } from './island.js';

export const KEEPER = 'art/keeper.r2d4';
const SPEED = 2.7 * CELL;
export const BEAM_DEGREES = 110;

/** Shuts the eyes for a moment every few seconds. */
export const blink = () => Math.max(1 - Math.abs(($.time.now() % 3.3) - 3.2) * 11, 0);

export class Keeper {
    /** On the ground: 0 is to the right, and a quarter turn is towards the player. */
    heading = Math.PI / 2;
    expression = '';
    #stride = 0;
    #pace = 0;

    /** @param {Diorama.Point} at */
    constructor(at) {
        this.node = footing(at, 56).attr('id', 'keeper').body('dynamic').collision(36, 18);
        this.figure = $('<real2d>', { src: KEEPER, w: 160, h: 160 }).real2dSize(256);
        this.glow = $('<glow>', { w: 130, h: 130, color: '#ff902030' });
        this.node.append(this.figure).append(this.glow);
        this.pose();
    }

    /** @param {Diorama.Point} way from the keys or a stick @param {number} dt */
    walk(way, dt) {
        // The ground is foreshortened, so two keys together go along the map's rows and columns.
        this.node.velocity(way.x * SPEED, way.y * SPEED * 0.5);
        const effort = Math.hypot(way.x, way.y), before = this.#stride;
        if (effort) this.face(Math.atan2(way.y, way.x), dt);
        this.#pace += (effort - this.#pace) * Math.min(dt * 12, 1);
        this.#stride += effort * dt * 4;
        if (Math.floor(this.#stride) !== Math.floor(before)) {
            $.sound.play('sounds/step.ogg', { volume: 0.4, pitch: 0.8 + Math.random() * 0.4 });
        }
    }

    /** @param {number} angle @param {number} dt */
    face(angle, dt) {
        this.heading += turn(this.heading, angle) * Math.min(dt * 11, 1);
    }

    /** How far he sees, in cells. @param {number} reach */
    light(reach) {
        const facing = onScreen(this.heading);
        this.node.viewer({ facing, radius: reach, cone: BEAM_DEGREES, halo: 1.5 + reach * 0.3 })
            .lamp({ color: FIRE, radius: reach / 2, strength: 0.09, flicker: 0.2 });
        this.glow.alpha(reach / 10);
    }

    pose() {
        const yaw = Math.PI / 2 - this.heading;
        const swing = Math.sin(this.#stride * Math.PI) * this.#pace;
        // A joint swings in the picture's plane, so a stride shows most from the side.
        const step = swing * (0.42 * Math.sin(yaw) + 0.08);
        this.figure.at(0, -56 - Math.abs(swing) * 5).real2dPose(yaw, {
            pitch: 0.36, clampPitch: true, blink: blink(), expression: this.expression || null,
            pose: {
                'leg.L': step, 'leg.R': -step, 'arm.L': -step * 0.8, 'arm.R': step * 0.3,
                head: swing * 0.03, lantern: swing * 0.25 + Math.sin($.time.now() * 2) * 0.06,
            },
        });
        this.glow.at(Math.sin(yaw) * 16 - Math.cos(yaw) * 38, -30);
    }
}
