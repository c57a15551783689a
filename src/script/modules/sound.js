// $.sound. What a game can ask of a voice is counted in ticks, and never read from the mixer, whose
// clock is the device's: so a replay gets the same answers.
import * as check from './check.js';
import { $, clock, extend, hooks, namespace } from './core.js';
import { checkNodes } from './nodes.js';
import { checkPlace } from './transform.js';

const native = import.meta.native;
const MAX_VOLUME = 16;
/** How far to one side a sound at the edge of the view goes: one silent ear sounds broken. */
const EDGE_PAN = 0.8;

/** @type {Map<string, {id: number, seconds: number}>} */
const loaded = new Map();
/** @type {Set<Voice>} */
const voices = new Set();
/** @type {Voice | undefined} */
let music;
/** @type {Diorama.Selection | Diorama.Point | undefined} */
let listener;
const master = { volume: 1, muted: false };

const applyMaster = () => native.setVolume(master.muted ? 0 : master.volume);

/** @param {string} call @param {unknown} value */
const checkVolume = (call, value) =>
    Math.min(Math.max(check.number(call, 'the volume', value), 0), MAX_VOLUME);
/** @param {string} call @param {unknown} value */
const checkPitch = (call, value) => check.range(call, 'the pitch', value, 1 / 16, 16);

/** A selector is resolved once, here. @param {string} call @param {any} place */
const checkSpot = (call, place) => typeof place === 'string' || place?._ids !== undefined
    ? checkNodes(call, 'the place', place)
    : check.point(call, 'the place', place);

class Voice {
    _id = 0;
    _path = '';
    /** Of the sound, at a pitch of 1. */
    _secondsLeft = 0;
    /** @type {{spot: unknown, last?: Diorama.Point, max: number} | undefined} */
    _source;

    /** @param {string} call @param {Record<string, any>} options */
    constructor(call, { volume = 1, pitch = 1, pan = 0 }) {
        this._volume = checkVolume(call, volume);
        this._pitch = checkPitch(call, pitch);
        this._pan = check.range(call, 'pan', pan, -1, 1);
    }

    /** Its volume and pan at the listener. */
    _heard() {
        const source = this._source;
        if (!source) return [this._volume, this._pan];
        const at = (source.last = checkPlace('$.sound', 'the place', source.spot) ?? source.last);
        if (!at) return [0, 0];
        const ear = (listener && checkPlace('$.sound', 'the listener', listener)) ?? $.camera.pos();
        const nearness = Math.max(1 - Math.hypot(at.x - ear.x, at.y - ear.y) / source.max, 0);
        const side = ((at.x - ear.x) * $.camera.zoom()) / ($.gfx.size().w / 2);
        return [this._volume * nearness, Math.min(Math.max(side, -1), 1) * EDGE_PAN];
    }

    _adjust() {
        native.adjust(this._id, ...this._heard(), this._pitch);
        return this;
    }

    playing() {
        return voices.has(this);
    }

    stop() {
        native.stop(this._id);
        voices.delete(this);
        return this;
    }

    /** @param {unknown} [volume] */
    volume(volume) {
        if (volume === undefined) return this._volume;
        this._volume = checkVolume('voice.volume', volume);
        return this._adjust();
    }

    /** @param {unknown} [pitch] */
    pitch(pitch) {
        if (pitch === undefined) return this._pitch;
        if (!this._path) this._pitch = checkPitch('voice.pitch', pitch);
        return this._adjust();
    }
}

/** @param {string} call @param {unknown} name */
function load(call, name) {
    const path = check.string(call, 'the path', name);
    let file = loaded.get(path);
    if (!file) {
        loaded.set(path, (file = /** @type {{id: number, seconds: number}} */ (native.load(path))));
        applyMaster();
    }
    return file;
}

/**
 * @param {string} call @param {unknown} path @param {unknown} given
 * @param {Diorama.Selection | Diorama.Point} [spot]
 */
function play(call, path, given, spot) {
    const options = check.options(call, 'options', given);
    const voice = new Voice(call, options);
    if (spot) voice._source = { spot, max: check.range(call, 'max', options.max ?? 800, 0.001) };
    const { id, seconds } = load(call, path);
    voice._id = native.play(id, ...voice._heard(), voice._pitch, options.loop);
    voice._secondsLeft = options.loop ? Infinity : seconds;
    voices.add(voice);
    return voice;
}

let lastTime = 0;
hooks.stepped.push(() => {
    const seconds = clock.unscaled - lastTime;
    lastTime = clock.unscaled;
    if (!voices.size) return;
    for (const voice of voices) {
        voice._secondsLeft -= seconds * voice._pitch;
        if (voice._secondsLeft <= 0) voices.delete(voice);
        else if (voice._source) voice._adjust();
    }
});

/** @param {number} seconds */
function stopMusic(seconds) {
    native.stopMusic(seconds);
    if (music) voices.delete(music);
    return sound;
}

const sound = namespace('sound');
extend(sound, {
    load: (path) => load('$.sound.load', path).seconds,
    play: (path, options) => play('$.sound.play', path, options),
    playAt(path, x, y, options) {
        const call = '$.sound.playAt';
        return typeof x === 'number'
            ? play(call, path, options, check.point(call, 'the place', { x, y }))
            : play(call, path, y, checkSpot(call, x));
    },
    listener(place) {
        listener = place === null ? undefined : checkSpot('$.sound.listener', place);
        return sound;
    },
    music(path, options) {
        const call = '$.sound.music';
        const { loop = true, volume = 1, fade = 0 } = check.options(call, 'options', options);
        const voice = new Voice(call, { volume });
        voice._path = check.string(call, 'the path', path);
        const goesOn = music?.playing() && music._path === path && music._secondsLeft === Infinity;
        if (goesOn && loop) return music?.volume(volume);
        const { id, seconds } =
            native.playMusic(path, voice._volume, loop, check.seconds(call, 'fade', fade));
        applyMaster();
        voice._id = id;
        voice._secondsLeft = loop ? Infinity : seconds;
        if (music) voices.delete(music);
        voices.add((music = voice));
        return voice;
    },
    stopMusic: (ms = 0) => stopMusic(check.seconds('$.sound.stopMusic', 'ms', ms)),
    stopAll() {
        for (const voice of voices) voice.stop();
        return stopMusic(0);
    },
    volume(volume) {
        if (volume === undefined) return master.volume;
        master.volume = checkVolume('$.sound.volume', volume);
        applyMaster();
        return sound;
    },
    mute(on) {
        if (on === undefined) return master.muted;
        master.muted = !!on;
        applyMaster();
        return sound;
    },
    level: native.level,
});
