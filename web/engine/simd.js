// What the browser has of WebAssembly's vector instructions.

/** Whether a module with this one function is valid. @param {number[]} code which gives a vector */
function accepts(...code) {
    const head = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0];
    return WebAssembly.validate(
        Uint8Array.of(...head, 10, code.length + 4, 1, code.length + 2, 0, ...code, 11));
}

const [ZEROS, RELAXED_TRUNCATE] = [[65, 0, 253, 15], [253, 129, 2]];

export const hasSimd = () => accepts(...ZEROS);

/**
 * Compiles a module, with the relaxed instructions that web/tune.js has listed at its end if the
 * browser has those. The kernels give them only values for which the results are the same.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function compile(bytes) {
    const view = new DataView(bytes.buffer), end = bytes.length - 4;
    // A server may have sent some page in the module's place.
    const relaxes = accepts(...ZEROS, ...RELAXED_TRUNCATE) && bytes[0] === 0;
    for (let at = relaxes ? end - 6 * view.getUint32(end, true) : end; at < end; at += 6) {
        view.setUint16(view.getUint32(at, true), view.getUint16(at + 4, true), true);
    }
    return WebAssembly.compile(bytes);
}
