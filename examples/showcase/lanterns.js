// Sprites that circle the kraken and the tower. Whatever is nearer hides their glow too.
import { addSprite, depthAt, scaleAt } from './stage.js';

const COUNT = 20;

export function addLanterns() {
    const lanterns = Array.from({ length: COUNT }, () => addSprite('lantern', 0, 0, 0));
    $.update(() => {
        const time = $.time.now();
        lanterns.forEach((lantern, index) => {
            const angle = time * 0.16 + (index / COUNT) * 2 * Math.PI;
            const water = 535 + Math.sin(angle) * 115;
            const scale = scaleAt(water);
            const height = 215 + Math.sin(index * 2.4) * 75 + Math.sin(time + index) * 10;
            lantern.at(500 + Math.cos(angle) * 400, water - height * (0.55 + scale * 0.5))
                .z(depthAt(water)).scale(scale * 0.75).angle(Math.sin(time * 1.4 + index) * 0.1);
        });
    });
    $.render(() => {
        for (const lantern of lanterns) {
            const style = { z: lantern.z() - 0.001 };
            $.gfx.draw.glow(lantern.x, lantern.y, 84 * lantern.scale().x, '#ff8a3050', style);
        }
    });
}
