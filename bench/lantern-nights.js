// For scripts/steady.sh, which makes this a test of a copy of The Last Lantern, and sets FRAMES.
import { press, test, ticks, until } from 'diorama:test';
import { win } from './player.js';

const FRAMES = 0;

test('night after night', async () => {
    while ($.time.frame() < FRAMES) {
        await ticks(120);
        await press('enter');
        await until(() => $.scene.current() === 'night');
        // A night that is lost ends in a card with the same button.
        await win().catch((error) => $.scene.current() === 'lost' || Promise.reject(error));
    }
}, { ticks: FRAMES + 20000 });
