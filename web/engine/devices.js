// The other half of src/platform/web/devices.c. It draws, and passes all else on to the page.
import { EVENT } from './events.js';
import { Resolution } from './resolution.js';

/** @typedef {{width: number, height: number, density: number, fullscreen: boolean}} Display */

/** @type {number[]} */
const PLACED = [EVENT.mouseMove, EVENT.touchDown, EVENT.touchMove, EVENT.touchUp];

export class Devices {
    /** In CSS pixels. @type {Display} */
    display;
    /** As the arguments of dio_web_event. @type {number[][]} */
    events = [];
    /** By dio_key. @type {Record<number, string>} */
    labels = {};
    resolution = new Resolution();
    /** Pixel art has one resolution. */
    #isFixed = false;
    #layout = '';
    #speaker = 0;
    /** @type {ImageData | undefined} */
    #copy;

    /**
     * @param {import('./memory.js').Memory} memory @param {OffscreenCanvas} canvas
     * @param {Display} display @param {(name: string, ...args: any[]) => void} tell
     */
    constructor(memory, canvas, display, tell) {
        this.memory = memory;
        this.display = display;
        this.tell = tell;
        this.context = /** @type {OffscreenCanvasRenderingContext2D} */ (
            canvas.getContext('2d', { alpha: false }));
    }

    /** The window's pixels for each CSS pixel. */
    get scale() {
        return this.display.density * (this.#isFixed ? 1 : this.resolution.share);
    }

    /** Of a dio_pixels, as wide as its stride. @param {number} at @param {boolean} lasts */
    #imageOf(at, lasts) {
        const [items, width, height, stride] = this.memory.integers(at, 4);
        const { buffer } = this.memory.view, size = stride * height * 4;
        const bytes = new Uint8ClampedArray(/** @type {ArrayBuffer} */ (buffer), items, size);
        if (lasts) return { image: new ImageData(bytes.slice(), stride), width, height };
        if (buffer instanceof ArrayBuffer) {
            return { image: new ImageData(bytes, stride), width, height };
        }
        if (this.#copy?.width !== stride || this.#copy.height !== height) {
            this.#copy = new ImageData(stride, height);
        }
        this.#copy.data.set(bytes);
        return { image: this.#copy, width, height };
    }

    /** A dio_area in CSS pixels. @param {number} at */
    #areaOf = (at) => [...this.memory.integers(at, 4)].map((pixels) => pixels / this.scale);

    /** @param {number} frame @param {number} area */
    #show(frame, area) {
        const { image, width, height } = this.#imageOf(frame, false), { canvas } = this.context;
        if (canvas.width !== width || canvas.height !== height) {
            Object.assign(canvas, { width, height });
        }
        this.context.putImageData(image, 0, 0);
        const box = this.#areaOf(area), shownWidth = this.memory.integers(area, 4)[2];
        const layout = [box, shownWidth > width];
        if (this.#layout !== String(layout)) this.tell('layOut', ...layout);
        this.#layout = String(layout);
        this.#isFixed ||= shownWidth !== width;
    }

    /** Mixes that many frames, left and right in turn. @param {number} frames */
    mix(frames) {
        if (!this.#speaker) return new Float32Array(2 * frames);
        const { core } = this.memory, at = this.memory.allocate(frames * 8);
        core._dio_web_feed(this.#speaker, at, frames);
        const samples = new Float32Array(this.memory.view.buffer, at, 2 * frames).slice();
        core._free(at);
        return samples;
    }

    /** @returns {Record<string, (...args: number[]) => unknown>} */
    imports() {
        const { memory, tell } = this;
        return {
            windowState: (at) => {
                const { display: { width, height, fullscreen }, scale } = this;
                [Math.round(width * scale), Math.round(height * scale), scale, +fullscreen]
                    .forEach((number, i) => memory.view.setFloat32(at + 4 * i, number, true));
            },
            poll: (window) => {
                for (const [kind, key, player, axis, character, x, y] of this.events.splice(0)) {
                    const scale = PLACED.includes(kind) ? this.scale : 1;
                    memory.core._dio_web_event(window, kind, key, player, axis, character,
                        x * scale, y * scale);
                }
            },
            showPixels: (frame, area) => this.#show(frame, area),
            setFullscreen: (on) => tell('setFullscreen', !!on),
            setTitle: (title) => tell('setTitle', memory.text(title)),
            setIcon: (icon) => tell('setIcon', this.#imageOf(icon, true).image),
            setCursor: (shape, picture, x, y) =>
                tell('setCursor', shape, picture ? this.#imageOf(picture, true).image : null, x, y),
            textInput: (caret) => tell('textInput', caret ? this.#areaOf(caret) : null),
            setClipboard: (text) => tell('setClipboard', memory.text(text)),
            keyLabel: (key, at, size) => {
                const label = new TextEncoder().encode(`${this.labels[key] ?? ''}\0`);
                const fits = label.length > 1 && label.length <= size;
                if (fits) memory.bytes.set(label, at);
                return fits;
            },
            rumble: (player, low, high, seconds) => tell('rumble', player, low, high, seconds),
            openSpeaker: (speaker, rate) => {
                this.#speaker = speaker;
                if (speaker) tell('openSpeaker', rate);
            },
        };
    }
}
