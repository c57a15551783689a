// `diorama test` runs each of these in a freshly started game.
import { assert, equal, picture, press, test, ticks } from 'diorama:test';
import { score } from '../main.js';

test('the right arrow moves the hero right', async () => {
    const before = $('#hero').x;
    await press('right', 10);
    assert($('#hero').x > before, 'the hero did not move');
});

test('touching a firefly catches it', async () => {
    const { x, y } = $('#hero');
    $('.firefly').first().at(x, y);
    await ticks(1);
    equal(score.caught, 1);
});

// After you change how the game looks, `diorama test --accept` takes the new picture.
test('the garden looks as it should', async () => {
    await ticks(30);
    picture('garden');
});
