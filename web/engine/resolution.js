// Draws fewer pixels on a device that cannot keep up, and more again when it can.

const FRAME_MS = 1000 / 60;
/** Shares of a frame's time: more than the first is too slow, and the second is aimed at. */
const [TOO_SLOW, AIM] = [0.92, 0.75];
const LEAST = 0.3;
const FRAMES_JUDGED = 20;
/** Frames to wait before rising: few, as code starts cold, but more after each rise that fails. */
const [LEAST_PATIENCE, MOST_PATIENCE] = [40, 1280];

export class Resolution {
    /** Of the display's, along each side. */
    share = 1;
    /** @type {{tick: number, draw: number}[]} */
    #frames = [];
    #steady = 0;
    #patience = LEAST_PATIENCE;
    #hasRisen = false;

    /** @param {number} tick @param {number} draw milliseconds that a tick and a frame took */
    note(tick, draw) {
        this.#steady++;
        if (this.#frames.push({ tick, draw }) < FRAMES_JUDGED) return;
        /** One frame that loads something must not count. @param {'tick' | 'draw'} part */
        const median = (part) =>
            this.#frames.map((it) => it[part]).sort((a, b) => a - b)[FRAMES_JUDGED / 2];
        [tick, draw] = [median('tick'), median('draw')];
        this.#frames = [];
        // Fewer pixels do nothing for a game whose ticks are slow.
        const room = Math.max(AIM * FRAME_MS - tick, FRAME_MS / 3);
        const factor = Math.sqrt(room / Math.max(draw, 0.1));
        if (tick + draw > TOO_SLOW * FRAME_MS) {
            if (factor < 0.95) this.#change(this.share * factor);
        } else if (this.#steady >= this.#patience && this.share < 1) {
            if (tick + draw / this.share ** 2 < TOO_SLOW * FRAME_MS) this.#change(1);
            else if (factor > 1.1) this.#change(this.share * factor);
        }
    }

    /** @param {number} share */
    #change(share) {
        const rises = share > this.share;
        if (this.#hasRisen && !rises) this.#patience = Math.min(2 * this.#patience, MOST_PATIENCE);
        this.share = Math.min(Math.max(share, LEAST), 1);
        [this.#hasRisen, this.#steady] = [rises, 0];
    }
}
