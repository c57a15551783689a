import { test, frames, equal, pixel, BLACK, BLUE, RED } from './harness.js';

test('a bar fills by its value, which can be tweened', async () => {
    const bar = $('<ui.bar>', { x: 200, y: 50, w: 204, value: 25, max: 100, color: 'red' });
    await frames();
    equal([pixel(145, 50), pixel(155, 50)[0] < 40], [RED, true]);
    await bar.tweenTo({ value: 150 }, 50);
    await frames(2);
    equal([bar.value(), pixel(295, 50), pixel(305, 50)], [150, RED, BLACK]);
});

test('they ignore the camera, unless they are put in the world', async () => {
    $.camera.at(300, 200);
    $('<ui.image>', { x: 50, y: 50, w: 10, h: 10, color: 'red' });
    $('<ui.panel>', { x: 300, y: 200, w: 40, h: 40, color: 'blue' }).appendTo($.world);
    $('<ui.label>', { text: 'score' });
    await frames();
    equal([pixel(50, 50), pixel(200, 200), $('ui.label').text()], [RED, BLUE, 'score']);
});

test('a button grows with its text', () => {
    const button = $('<ui.button>', { text: 'Go' });
    equal(button.size(), { w: 160, h: 44 });
    const text = 'A much longer thing to press';
    equal(button.text(text).w > $.gfx.measureText(text, 20)[0] + 20, true);
});
