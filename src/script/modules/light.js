// $.light, and what nodes are to it. docs/light.md explains it.
import * as check from './check.js';
import { checkColor } from './color.js';
import { extend, hooks, namespace } from './core.js';
import {
    checkNodes, defineMethodAttributes, defineMethods, firstId, firstNode, isSelection,
} from './nodes.js';

const native = import.meta.native;
const light = namespace('light');
hooks.tick.push(native.beginTick);

const MAX_SIDE = 4096;
const MAX_RADIUS = 128;
// Each is in the order of its enumeration in C.
const VIEWS = ['isometric', 'top', 'side'];
const MODES = ['auto', 'point', 'cell', 'ground', 'none'];
const SPARKS = ['wall', 'hit', 'kill', 'friendly', 'swing', 'bladeHit', 'bladeAbort'];
const PHASES = ['windUp', 'strike', 'recovery'];

/** @typedef {Record<string, [standard: unknown, check: check.Check<number>]>} Fields */

/** @param {number} low @param {number} [high] @returns {check.Check<number>} */
const within = (low, high) => (call, name, value) => check.range(call, name, value, low, high);
/** C takes 0 for its default. @param {number} high @returns {check.Check<number>} */
const upTo = (high) => (call, name, value) => check.range(call, name, value, 0, high) || 1e-6;
/** @type {check.Check<number>} */
const flag = (_call, _name, value) => +!!value;
/** @type {check.Check<number>} */
const angle = (call, name, value) => (value === null ? NaN : check.number(call, name, value));

/**
 * The numbers for a native, from options that may have no other names.
 * @param {string} call @param {Fields} fields @param {unknown} given
 * @param {ArrayLike<number>} [before] stand for the options that are left out
 */
function read(call, fields, given, before) {
    const options = check.options(call, 'options', given);
    const names = Object.keys(fields);
    for (const name of Object.keys(options)) check.oneOf(call, 'an option', name, names);
    return names.map((name, i) => {
        const [standard, test] = fields[name];
        if (options[name] !== undefined) return test(call, name, options[name]);
        return before ? before[i] : test(call, name, standard);
    });
}

/** @type {Fields} */
const VIEWER = {
    facing: [null, angle], radius: [9, upTo(MAX_RADIUS)], cone: [100, upTo(360)],
    halo: [2.5, upTo(MAX_RADIUS)],
};
/** @type {Fields} */
const LAMP = {
    facing: [null, angle], radius: [4, upTo(MAX_RADIUS)], cone: [100, upTo(360)],
    color: ['white', checkColor], strength: [0.5, upTo(100)], flicker: [0, within(0, 1)],
};
/** @type {Fields} */
const THREAT = {
    engaged: [false, flag],
    eyes: [null, (call, name, value) => (value ? checkColor(call, name, value) : 0)],
    eyeLevel: [0.8, check.number],
};
/** @type {Fields} */
const FLASH = { ms: [150, check.seconds], ...LAMP };
/** @type {Fields} */
const BURST = { facing: [null, angle], height: [0, check.number] };
/** @type {Fields} */
const TRACER = { height: [0, check.number], color: [0, checkColor] };
/** @type {Fields} */
const BLADE = {
    facing: [0, check.number], height: [0, check.number], reach: [1.1, upTo(MAX_RADIUS)],
    arc: [100, within(-360, 360)],
    phase: ['strike', (call, name, value) => check.oneOf(call, name, value, PHASES)],
    progress: [1, check.number],
};
/** In the order of LOOK_FIELDS, and with its defaults in C. @type {Fields} */
const LOOK = Object.fromEntries(Object.entries({
    enabled: flag, sightDiscs: flag, fog: flag, sightBrightness: within(0, 1),
    memoryLevel: within(0, 1), fadeRate: within(0, 1000), cold: checkColor, warm: checkColor,
    tracerLength: within(0, 1000), muzzleTime: within(0, 1000), dreadAttack: within(0, 1000),
    dreadRelease: within(0, 1000), vignette: within(0, 1000), grain: within(0, 1000),
    heartbeat: within(0, 1000), kick: within(0, 1000),
}).map(([name, test]) => [name, [undefined, test]]));

/**
 * A method that gives nodes a role, changes some of its options, or with false takes it away.
 * @param {string} name @param {Fields} fields @param {Function} set
 */
function roleMethod(name, fields, set) {
    const call = `.${name}`;
    /** @type {`_${string}`} */
    const key = `_${name}`;
    /** @this {Diorama.Selection} @param {unknown} [options] */
    return function (options) {
        if (options === undefined) return !!firstNode(this)?.[key];
        const on = options !== false && options !== null;
        const changes = typeof options === 'boolean' ? {} : options;
        for (const node of this) {
            const values = read(call, fields, changes, node[key]);
            node[key] = on ? values : undefined;
            set(node._ids, on, ...values);
        }
        return this;
    };
}

defineMethods({
    viewer: roleMethod('viewer', VIEWER, native.setViewer),
    lamp: roleMethod('lamp', LAMP, native.setLamp),
    threat: roleMethod('threat', THREAT, native.setThreat),
    lit(mode) {
        if (mode === undefined) return MODES[Math.max(native.getLit(firstId(this)) - 1, 0)];
        if (typeof mode === 'boolean') mode = mode ? 'auto' : 'none';
        native.setLit(this._ids, check.oneOf('.lit', 'the mode', mode, MODES) + 1);
        return this;
    },
});
defineMethodAttributes('viewer', 'lamp', 'threat', 'lit');

/** @param {string} call @param {Record<string, any>} grid */
function wallsOf(call, { walls = () => false, cols, rows, solid = '#' }) {
    if (typeof walls !== 'function') {
        const lines = check.array(call, 'walls', walls).map((line, y) => typeof line === 'string'
            ? [...line].map((letter) => check.string(call, 'solid', solid).includes(letter))
            : check.array(call, `walls[${y}]`, line));
        rows ??= lines.length;
        cols ??= lines.reduce((most, line) => Math.max(most, line.length), 0);
        walls = (/** @type {number} */ x, /** @type {number} */ y) => lines[y]?.[x];
    }
    check.integer(call, 'cols', cols, 1, MAX_SIDE);
    const cells = new Uint8Array(cols * check.integer(call, 'rows', rows, 1, MAX_SIDE));
    for (let y = 0; y < rows; y++) {
        for (let x = 0; x < cols; x++) cells[y * cols + x] = walls(x, y) ? 1 : 0;
    }
    return [cells, cols];
}

let hasMap = false;

/** @param {string} call */
function needMap(call) {
    if (!hasMap) throw new Error(`${call}: there is no map yet; call $.light.map first`);
}

/**
 * In cells: where a node stands, or a point of the world. Undefined if no node matches.
 * @type {check.Check<Diorama.Point | undefined>}
 */
function placeOf(call, name, value) {
    needMap(call);
    if (typeof value === 'string' || isSelection(value)) {
        return native.place(firstId(checkNodes(call, name, value)));
    }
    const { x, y } = check.point(call, name, value);
    return native.toCell(x, y);
}

/** @param {string} call @param {unknown} x @param {unknown} y */
function cellOf(call, x, y) {
    needMap(call);
    return [Math.floor(check.number(call, 'x', x)), Math.floor(check.number(call, 'y', y))];
}

/** @param {string} call @param {boolean} seen */
const marker = (call, seen) => (x = 0, y = 0, w = MAX_SIDE, h = MAX_SIDE) => {
    native.setSeen(...cellOf(call, x, y), check.range(call, 'w', w, 0),
        check.range(call, 'h', h, 0), seen);
    return light;
};

/** @param {string} call @param {unknown} where @param {Function} show @param {number[]} values */
function showAt(call, where, show, values) {
    const at = placeOf(call, 'the place', where);
    if (at) show(at.x, at.y, ...values);
    return light;
}

extend(light, {
    map(source, options) {
        const call = '$.light.map';
        if (source === null) {
            native.clearMap();
            hasMap = false;
            return light;
        }
        const isNode = typeof source === 'string' || isSelection(source);
        const given = check.options(call, 'options', isNode ? options : source);
        const view = check.oneOf(call, 'view', given.view ?? 'isometric', VIEWS);
        const { wallHeight, tile = view ? [32, 32] : [32, 16], origin = [0, 0] } = given;
        const height = wallHeight === undefined
            ? -1
            : check.range(call, 'wallHeight', wallHeight, 0);
        if (isNode) {
            native.setTilemap(firstId(checkNodes(call, 'the map', source)), view === 2, height);
        } else {
            const size = check.point(call, 'tile', tile);
            const { x, y } = check.point(call, 'origin', origin);
            native.setGrid(...wallsOf(call, given), view, check.range(call, 'tile.x', size.x, 1),
                check.range(call, 'tile.y', size.y, 1), x, y, height);
        }
        hasMap = true;
        return light;
    },
    look(options) {
        const now = native.getLook();
        if (options !== undefined) {
            native.setLook(...read('$.light.look', LOOK, options, now));
            return light;
        }
        return Object.fromEntries(Object.entries(LOOK).map(
            ([name, [, test]], i) => [name, test === flag ? !!now[i] : now[i]]));
    },
    toCell: (place) => placeOf('$.light.toCell', 'the place', place),
    toWorld: check.orPoint('$.light.toWorld', (x, y) => {
        const call = '$.light.toWorld';
        needMap(call);
        return native.toWorld(check.number(call, 'x', x), check.number(call, 'y', y));
    }),
    cell: check.orPoint('$.light.cell', (x, y) => {
        const cell = native.cell(...cellOf('$.light.cell', x, y));
        return { ...cell, wall: !!cell.wall, seen: !!cell.seen };
    }),
    wall: check.orPoint('$.light.wall',
        (x, y, on = true) => (native.setWall(...cellOf('$.light.wall', x, y), on), light)),
    reveal: marker('$.light.reveal', true),
    forget: marker('$.light.forget', false),
    shows(place) {
        const at = placeOf('$.light.shows', 'the place', place);
        return !!at && native.shows(at.x, at.y);
    },
    lineOfSight(from, to) {
        const a = placeOf('$.light.lineOfSight', 'from', from);
        const b = placeOf('$.light.lineOfSight', 'to', to);
        return !!a && !!b && native.lineOfSight(a.x, a.y, b.x, b.y);
    },

    flash(place, options) {
        return showAt('$.light.flash', place, native.flash, read('$.light.flash', FLASH, options));
    },
    muzzle(place, options) {
        const call = '$.light.muzzle';
        return showAt(call, place, native.spark, [...read(call, BURST, options), -1]);
    },
    spark(kind, place, options) {
        const call = '$.light.spark';
        const index = check.oneOf(call, 'the kind', kind, SPARKS);
        return showAt(call, place, native.spark, [...read(call, BURST, options), index]);
    },
    tracer(muzzle, bullet, options) {
        const call = '$.light.tracer';
        const to = placeOf(call, 'the bullet', bullet);
        const style = read(call, TRACER, options);
        return to ? showAt(call, muzzle, native.tracer, [to.x, to.y, ...style]) : light;
    },
    blade: (place, options) =>
        showAt('$.light.blade', place, native.blade, read('$.light.blade', BLADE, options)),
    kick(amount = 3) {
        needMap('$.light.kick');
        native.kick(check.range('$.light.kick', 'the amount', amount, 0));
        return light;
    },
    helpless(share) {
        native.setHelpless(check.range('$.light.helpless', 'the share', share, 0, 1));
        return light;
    },
    dread: () => (needMap('$.light.dread'), native.dread()),
});
