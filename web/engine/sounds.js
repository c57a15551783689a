// The other half of web/sound.c: the game's sounds, which the page decodes.

/**
 * As `diorama pack` notes it.
 * @typedef {object} Note
 * @property {string} path
 * @property {string} hash
 * @property {number[]} format channels, rate, frames, and the loop's start and end
 * @property {Whole} whole
 */
/**
 * A file when it is loaded as a sound. One in a rare format comes with its samples.
 * @typedef {{frames: number, levels: number[], samplesAt?: number} | {fault: string}} Whole
 */
/**
 * @typedef {object} Progress
 * @property {number} users
 * @property {boolean} stays
 * @property {Promise<void>} [decoding]
 * @property {Float32Array} [samples]
 * @property {number} [fault] the address of the browser's
 * @property {number} [copy] the address of the levels or the fault of `whole`
 */
/** @typedef {Note & Progress} Sound */

/**
 * The shortest sounds are decoded before the game starts, up to this many samples in all. Any other
 * is silent for the moment that decoding takes.
 */
const SAMPLES_AHEAD = 1 << 25;

/** @param {Note} note */
const sizeOf = ({ format: [channels, , frames] }) => channels * frames;

/** @param {Note} note @param {Uint8Array} rare */
function ownSamples({ whole, format: [channels] }, rare) {
    if ('fault' in whole || whole.samplesAt === undefined) return undefined;
    const samples = new Int16Array(rare.buffer, whole.samplesAt, whole.frames * channels);
    return new Float32Array(samples).map((sample) => sample / 32767);
}

/**
 * @param {import('./memory.js').Memory} memory @param {Note[]} notes
 * @param {Uint8Array} rare what `samplesAt` points into
 * @param {(note: Note) => Promise<Float32Array>} decode
 */
export function soundLibrary(memory, notes, rare, decode) {
    let total = 0;
    /** Numbered from 1. @type {Sound[]} */
    const sounds = [...notes].sort((a, b) => sizeOf(a) - sizeOf(b))
        .map((note) => ({ ...note, users: 0, stays: (total += sizeOf(note)) <= SAMPLES_AHEAD }));

    /** @param {Sound} sound */
    async function fetch(sound) {
        try {
            const samples = await (ownSamples(sound, rare) ?? decode(sound));
            if (sound.stays || sound.users) sound.samples = samples;
        } catch {
            [sound.fault] = memory.copyText('is in a format that this browser cannot decode');
        }
    }

    /** @param {Sound} sound */
    function release(sound) {
        if (!--sound.users && !sound.stays) sound.samples = undefined;
    }

    /** @param {Sound} sound @param {number} mixer @param {number} id */
    async function fill(sound, mixer, id) {
        sound.users++;
        if (!sound.samples) await sound.decoding;
        const { samples, whole, format: [channels] } = sound;
        const at = memory.core._dio_web_samples(mixer, id);
        if (at && samples && 'frames' in whole) {
            const count = whole.frames * channels;
            new Float32Array(memory.view.buffer, at, count).set(samples.subarray(0, count));
        }
        release(sound);
    }

    /** @type {Record<string, (...args: number[]) => unknown>} */
    const imports = {
        openSound(hash, format) {
            const wanted = memory.text(hash), index = sounds.findIndex((it) => it.hash === wanted);
            const sound = sounds[index];
            sound?.format.forEach((it, i) => memory.view.setFloat64(format + 8 * i, it, true));
            if (sound && !sound.users++ && !sound.stays) sound.decoding = fetch(sound);
            return index + 1;
        },
        soundFault: (number) => sounds[number - 1].fault ?? 0,
        readSound(number, first, at, wanted) {
            const { samples, format: [channels, , frames] } = sounds[number - 1];
            const count = Math.max(Math.min(wanted, frames - first), 0);
            const out = new Float32Array(memory.view.buffer, at, count * channels).fill(0);
            if (samples) out.set(samples.subarray(first * channels, (first + count) * channels));
            return count;
        },
        closeSound: (number) => release(sounds[number - 1]),
        wholeSound(number, levelsAt, faultAt) {
            const sound = sounds[number - 1], { whole } = sound, fails = 'fault' in whole;
            sound.copy ??= fails
                ? memory.copyText(whole.fault)[0] : memory.copy(Uint16Array.from(whole.levels));
            memory.view.setUint32(fails ? faultAt : levelsAt, sound.copy, true);
            return fails ? 0 : whole.frames;
        },
        fillSound: (number, mixer, id) => void fill(sounds[number - 1], mixer, id),
    };
    return { imports, prepare: () => Promise.all(sounds.filter((it) => it.stays).map(fetch)) };
}
