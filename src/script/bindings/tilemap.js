// The cells of a <tilemap> that is given as text or numbers. tilemap.c does the rest.

/** @param {string} name @param {unknown} value @returns {any} */
function checkList(name, value) {
    if (Array.isArray(value) || ArrayBuffer.isView(value)) return value;
    throw new TypeError(`<tilemap>: ${name} must be an array`);
}

/** @param {any} data @param {number} columns @returns {any[]} */
function rowsOf(data, columns) {
    if (typeof data === 'string') data = data.replace(/^\r?\n|\r?\n[ \t]*$/g, '').split(/\r?\n/);
    const list = checkList('data', data ?? []);
    if (typeof list[0] === 'number') {
        const width = columns || Math.sqrt(list.length);
        if (width % 1) {
            throw new TypeError('<tilemap>: mapW must be given, as the data is not square');
        }
        return Array.from({ length: Math.ceil(list.length / width) },
            (_, y) => list.slice(y * width, (y + 1) * width));
    }
    return Array.from(list, (row, y) =>
        (typeof row === 'string' ? row : checkList(`data[${y}]`, row)));
}

/** @param {Record<string, unknown>} legend @param {string} letter */
const tileFor = (legend, letter) => (Object.hasOwn(legend, letter)
    ? legend[letter] ?? 0
    : Math.max('0123456789'.indexOf(letter), 0));

/** The tiles of the first 128 letters, with NaN for what is no number. @param {any} legend */
function tableOf(legend) {
    const tiles = new Float64Array(128);
    tiles.set([1, 2, 3, 4, 5, 6, 7, 8, 9], '1'.charCodeAt(0));
    for (const letter of Object.getOwnPropertyNames(legend)) {
        const tile = legend[letter] ?? 0;
        if (letter.length !== 1) continue;
        tiles[letter.charCodeAt(0)] = typeof tile === 'number' ? tile : NaN;
    }
    return tiles;
}

/** @param {any} id @param {number} x @param {number} y */
function tileOf(id, x, y) {
    if (id === -1) return 0; // What other tools write for an empty cell.
    if (id >>> 0 === id) return id;
    const Kind = typeof id === 'number' ? RangeError : TypeError;
    throw new Kind(`<tilemap>: cell (${x}, ${y}) must be a tile's number, not ${String(id)}`);
}

/** @param {any} row @param {number} y @param {Record<string, unknown>} legend */
function cellsOfRow(row, y, legend) {
    const ids = typeof row === 'string' ? Array.from(row, (it) => tileFor(legend, it)) : row;
    const cells = new Uint32Array(ids.length);
    for (let x = 0; x < cells.length; x++) cells[x] = tileOf(ids[x] ?? 0, x, y);
    return cells;
}

/** @param {Natives} native */
export default (native) => ({
    /** @param {unknown} data @param {any} legend @param {number} columns 0 if left out */
    cellsOf(data, legend, columns) {
        const tiles = tableOf(legend ??= {});
        return rowsOf(data, columns).map((row, y) =>
            native.plainRow(row, typeof row === 'string' ? tiles : undefined) ??
            cellsOfRow(row, y, legend));
    },
    /** @param {object | undefined} options @param {unknown} data @param {unknown} legend */
    attributesOf: (options, data, legend) => ({ ...options, data, legend }),
});
