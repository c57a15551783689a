// Runs The Last Lantern's title and then its night, and prints how each went, as race.js reads it.
import './game.js';

const [WARM_UP, FRAMES] = [60, 240];
/** @type {number[]} */
let times = [];
let leastWidth = Infinity;

$.render(() => {
    if (times.push($.time.perfNow()) > WARM_UP) {
        leastWidth = Math.min(leastWidth, $.debug.render().info.scene_w);
    }
    if (times.length <= WARM_UP + FRAMES) return;
    const gaps = times.slice(WARM_UP + 1).map((time, i) => time - times[WARM_UP + i]);
    const perSecond = (1000 * FRAMES) / gaps.reduce((a, b) => a + b);
    const median = gaps.sort((a, b) => a - b)[FRAMES / 2];
    $.log([`lantern-${$.scene.current()}`, leastWidth, median, perSecond].join('\t'));
    [times, leastWidth] = [[], Infinity];
    if ($.scene.current() === 'title') $.scene.load('night');
    else $.quit();
});
