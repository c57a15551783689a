// The size of the picture, and how a place on the water gives depth and scale.
export const WIDTH = 1280;
export const HEIGHT = 720;
export const HORIZON = 350;

/** The depth of what stands on the water at a height of the picture. @param {number} y */
export const depthAt = (y) => 0.9 - (0.8 * (y - HORIZON)) / (HEIGHT - HORIZON);

/** How large it looks there. @param {number} y */
export const scaleAt = (y) => 0.2 + (y - HORIZON) / 300;

/** @param {string} name in art/ @param {number} x @param {number} y @param {number} z */
export function addSprite(name, x, y, z) {
    return $('<sprite>', { src: `art/${name}.png`, name: `The ${name}`, x, y, z })
        .appendTo($.world);
}
