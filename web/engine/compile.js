// Fits a module to the browser, by the notes that web/tune.js has put at its end.

/** Whether a module with this one function is valid. @param {number[]} code which gives a vector */
function accepts(...code) {
    const head = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0];
    return WebAssembly.validate(
        Uint8Array.of(...head, 10, code.length + 4, 1, code.length + 2, 0, ...code, 11));
}

const [ZEROS, RELAXED_TRUNCATE] = [[65, 0, 253, 15], [253, 129, 2]];

export const hasSimd = () => accepts(...ZEROS);

/**
 * @typedef {object} Notes
 * @property {[at: number, opcode: number][]} relaxed instructions that are faster than those there.
 *     The kernels give them only values for which the results are the same.
 * @property {{sharedAt: number, initial: number, maximum: number}} [memory] if it has threads
 */

const SHARED = 2;

/**
 * Only an isolated page may share memory. On any other, a module that has threads is changed to
 * take plain memory, with the `limits` that are given back, and runs on one.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export async function compile(bytes) {
    const view = new DataView(bytes.buffer), end = bytes.length - 4;
    const start = end < 0 ? -1 : end - view.getUint32(end, true);
    if (start < 0) throw new Error('the server sent a damaged engine, or something else');
    /** @type {Notes} */
    const { relaxed, memory } = JSON.parse(new TextDecoder().decode(bytes.subarray(start, end)));
    if (accepts(...ZEROS, ...RELAXED_TRUNCATE)) {
        for (const [at, opcode] of relaxed) view.setUint16(at, opcode, true);
    }
    const limits = crossOriginIsolated ? undefined : memory;
    if (limits) bytes[limits.sharedAt] &= ~SHARED;
    return { compiled: await WebAssembly.compile(bytes), limits };
}
