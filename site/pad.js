// Controls for a screen that has no keys beside it: a disc for the arrows, and some buttons.
import { make } from './dom.js';

/** A label, and the code of a key or 'order'. @typedef {[string, string]} Button */
/** @typedef {(code: string, isDown: boolean) => void} Press */

/** Of the disc's radius: nearer to the middle than this, a thumb presses nothing. */
const DEAD_ZONE = 0.22;
/** The share of a thumb's offset that presses an arrow. Diagonals get a third of the disc. */
const LEAST_SHARE = 0.5;

/**
 * @param {HTMLElement} control
 * @param {(event: PointerEvent) => void} hold at each move too @param {() => void} release
 */
function follow(control, hold, release) {
    control.onpointerdown = (event) => {
        event.preventDefault(); // the game keeps the focus
        control.setPointerCapture(event.pointerId);
        hold(event);
    };
    control.onpointermove = (event) => control.hasPointerCapture(event.pointerId) && hold(event);
    control.onlostpointercapture = release;
    for (const type of ['mousedown', 'contextmenu']) {
        control.addEventListener(type, (event) => event.preventDefault());
    }
    return control;
}

/** A thumb slides over it from one direction to another. @param {Press} press */
function arrowDisc(press) {
    const arrows = /** @type {const} */ ([['Up', 0, -1], ['Right', 1, 0], ['Down', 0, 1],
        ['Left', -1, 0]]);
    const disc = make('div', { className: 'disc', role: 'group', ariaLabel: 'Arrows' },
        ...arrows.map(([name]) => make('span', { ariaLabel: name })));
    /** @param {number} x @param {number} y from -1 to 1 */
    const tilt = (x, y) => arrows.forEach(([name, towardsX, towardsY], i) => {
        const length = Math.hypot(x, y);
        const isDown = length > DEAD_ZONE && x * towardsX + y * towardsY > LEAST_SHARE * length;
        disc.children[i].classList.toggle('held', isDown);
        press(`Arrow${name}`, isDown);
    });
    return follow(disc, ({ clientX, clientY }) => {
        const { left, top, width } = disc.getBoundingClientRect();
        tilt((2 * (clientX - left)) / width - 1, (2 * (clientY - top)) / width - 1);
    }, () => tilt(0, 0));
}

/**
 * It makes the next touch of the game a right click.
 * @param {HTMLElement} stage @param {string} label
 */
function orderButton(stage, label) {
    const button = make('button', { tabIndex: -1 }, label);
    stage.addEventListener('pointerdown', (touch) => {
        const { clientX, clientY, target } = touch;
        const isOfGame = target instanceof Element && target.closest('.diorama-surface');
        if (!isOfGame || !button.classList.contains('held')) return;
        touch.stopPropagation();
        button.classList.remove('held');
        for (const buttons of [0, 2, 0]) {
            target.dispatchEvent(new PointerEvent('pointermove',
                { clientX, clientY, buttons, pointerType: 'mouse', bubbles: true }));
        }
    }, { capture: true });
    return follow(button, () => {}, () => button.classList.toggle('held'));
}

/** @param {HTMLElement} pad @param {HTMLElement} stage @param {Button[]} buttons */
export function fillPad(pad, stage, buttons) {
    const held = new Set();
    /** @type {Press} */
    function press(code, isDown) {
        if (held.has(code) === isDown) return;
        held[isDown ? 'add' : 'delete'](code);
        stage.querySelector('.diorama')
            ?.dispatchEvent(new KeyboardEvent(isDown ? 'keydown' : 'keyup', { code }));
    }
    /** @param {Button} button */
    const control = ([label, code]) => (code === 'order' ? orderButton(stage, label)
        : follow(make('button', { tabIndex: -1 }, label),
            () => press(code, true), () => press(code, false)));
    pad.append(arrowDisc(press), make('div', { className: 'keys' }, ...buttons.map(control)));
    // Only what is inside the game's element shows on the full screen.
    const home = pad.parentElement;
    document.addEventListener('fullscreenchange',
        () => (document.fullscreenElement ?? home)?.append(pad));
}
