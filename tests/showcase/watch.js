// Copied beside the showcase's main.js. It asks each frame what is nearest, and notes what it saw.
import './main.js';

const KRAKEN_REACH = 560;
const seen = new Set();

$.time.scale(10);

const nameAt = (x, y) => $.gfx.pick(x, y).attr('name');
const meshAt = (x, y) => x < KRAKEN_REACH && $.gfx.depthAt(x, y) < 1 && !nameAt(x, y);

$.update(() => {
    if ($.time.frame() < 2) return;
    for (const node of $('sprite')) {
        if (node.attr('name') !== 'The lantern') continue;
        const { x, y } = node;
        if (meshAt(x, y)) seen.add('a lantern behind the kraken');
        if (nameAt(x, y) === 'The lantern' && meshAt(x, y - 40) && meshAt(x, y + 40)) {
            seen.add('a lantern before the kraken');
        }
    }
    const keeper = $('real2d');
    const { yaw, expression } = keeper.real2d;
    if (nameAt(keeper.x, keeper.y) !== 'The keeper') throw new Error(`no keeper at yaw ${yaw}`);
    if (keeper.real2dInfo().last_error) throw new Error(keeper.real2dInfo().last_error);
    seen.add(`quarter ${Math.floor($.real2d.yaw(yaw) / (Math.PI / 2))}`).add(expression);
});

$.exit(() => {
    const missed = [
        'a lantern behind the kraken', 'a lantern before the kraken',
        'quarter 0', 'quarter 1', 'quarter 2', 'quarter 3',
        ...$('real2d').real2dInfo().expressions,
    ].filter((sight) => !seen.has(sight));
    if (missed.length) throw new Error(`never saw: ${missed.join(', ')}`);
});
