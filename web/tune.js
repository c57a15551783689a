// Makes a linked module's vector code faster, and keeps every instruction where it is.
// Usage: node tune.js OBJDUMP MODULE.js POOL_END    changes MODULE.wasm, which uses no memory
// below POOL_END
//
// V8 builds a vector constant out of integers, with three to five instructions at each use, and
// LLVM never keeps one in a variable. So each becomes a load from a pool.
//
// The kernels use relaxed instructions, which are one CPU instruction where the strict ones are up
// to five. A browser that lacks them would refuse the module, so it is written with the strict
// ones, and ends with the notes from which engine/compile.js puts the others back.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';

const [NOP, I32_CONST, END, VECTOR, V128_LOAD] = [0x01, 0x41, 0x0b, 0xfd, 0x00];
const [CUSTOM_SECTION, IMPORT_SECTION, MEMORY_IMPORT] = [0, 2, 2];
const [CODE_SECTION, DATA_SECTION, DATA_COUNT_SECTION] = [10, 11, 12];
/** The two bytes after VECTOR. @type {Record<string, number[]>} */
const STRICT = {
    'i8x16.relaxed_swizzle': [0x0e, NOP],
    'i32x4.relaxed_laneselect': [0x52, NOP],
    'i16x8.relaxed_q15mulr_s': [0x82, 0x01],
    'i32x4.relaxed_trunc_f32x4_s': [0xf8, 0x01],
};
const [CONSTANT_BYTES, POOL_START] = [18, 1024];

const [objdump, glue, poolEnd] = process.argv.slice(2);
const path = glue.replace(/js$/, 'wasm'), bytes = readFileSync(path);

/** LEB128, which reads the same signed or not. @param {number} number @returns {number[]} */
const encode = (number) => (number < 64 ? [number] : [number & 127 | 128, ...encode(number >> 7)]);

/** Gives the number, and where it ends. @param {Buffer} from @param {number} at */
function decode(from, at) {
    let number = 0;
    for (let shift = 0; ; shift += 7) {
        number |= (from[at] & 127) << shift;
        if (from[at++] < 128) return [number, at];
    }
}

/** @param {number} id @param {ArrayLike<number>[]} parts */
function section(id, ...parts) {
    const body = Buffer.concat(parts.map((part) => Uint8Array.from(part)));
    return Buffer.concat([Uint8Array.of(id, ...encode(body.length)), body]);
}

/** Addresses, by the constants' hex. @type {Map<string, number>} */
const pool = new Map();
/** @type {[at: number, opcode: number][]} */
const relaxed = [];

/** @param {number} at */
function loadFromPool(at) {
    const constant = bytes.toString('hex', at + 2, at + CONSTANT_BYTES);
    if (/^(0+|f+)$/.test(constant)) return; // these take one instruction
    const address = pool.get(constant) ?? POOL_START + 16 * pool.size;
    if (address >= Number(poolEnd)) throw new Error(`${path}: the pool of constants is full`);
    pool.set(constant, address);
    bytes.fill(NOP, at, at + CONSTANT_BYTES);
    bytes.set([I32_CONST, 0, VECTOR, V128_LOAD, 4, ...encode(address)], at);
}

const listing = execFileSync(objdump, ['-d', path], { encoding: 'latin1', maxBuffer: 1 << 29 });
const lines = listing.matchAll(/^ *(\w+): fd[ \w]*\t(v128\.const|\S*relaxed\S*)/gm);
for (const [, place, name] of lines) {
    const at = parseInt(place, 16);
    if (bytes[at] !== VECTOR) throw new Error(`${path}: there is no ${name} at ${place}`);
    if (name === 'v128.const') {
        loadFromPool(at);
    } else {
        if (!STRICT[name]) throw new Error(`${path}: tune.js knows no strict form of ${name}`);
        relaxed.push([at + 1, bytes.readUInt16LE(at + 1)]);
        bytes.set(STRICT[name], at + 1);
    }
}

/** Emscripten imports functions, and a memory if there are threads. @param {number} at */
function findMemory(at) {
    const next = () => ([, at] = decode(bytes, at))[0];
    for (let count = next(); count > 0; count--) {
        for (let names = 0; names < 2; names++) at = next() + at;
        if (next() === MEMORY_IMPORT) return { sharedAt: at++, initial: next(), maximum: next() };
        next();
    }
    return undefined;
}

const constants = Buffer.from([...pool.keys()].join(''), 'hex');
const segment = [0, I32_CONST, ...encode(POOL_START), END, ...encode(constants.length)];
const parts = [bytes.subarray(0, 8)];
/** @type {import('./engine/compile.js').Notes} */
const notes = { relaxed };
for (let at = 8; at < bytes.length;) {
    const id = bytes[at], [size, start] = decode(bytes, at + 1), end = start + size;
    const [count, rest] = decode(bytes, start), shift = Buffer.concat(parts).length - at;
    if (id === IMPORT_SECTION) notes.memory = findMemory(start);
    if (id === CODE_SECTION) relaxed.forEach((note) => (note[0] += shift));
    if (id === DATA_COUNT_SECTION) parts.push(section(id, encode(count + 1)));
    else if (id !== DATA_SECTION) parts.push(bytes.subarray(at, end));
    else parts.push(section(id, encode(count + 1), bytes.subarray(rest, end), segment, constants));
    at = end;
}

const name = Buffer.from('notes'), text = Buffer.from(JSON.stringify(notes));
const length = new Uint8Array(Uint32Array.of(text.length).buffer);
parts.push(section(CUSTOM_SECTION, [name.length], name, text, length));
writeFileSync(path, Buffer.concat(parts));
