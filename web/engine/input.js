// The page's keyboard, text entry, mouse and fingers, as the engine's events.
import { EVENT, FIRST_MOUSE_BUTTON, KEYS, MAX_TOUCHES } from './events.js';

/** @typedef {import('./events.js').Send} Send */

const MAX_PASTED_CHARACTERS = 16384;
/** A notch of the wheel, for each of WheelEvent's deltaMode. */
const NOTCHES = [100, 3, 1];
/** From a bit of PointerEvent.buttons to the number of its button. */
const BUTTONS = [0, 2, 1, 3, 4];
const LABELLED =
    /^(Key.|Minus|Equal|Bracket.*|Back(slash|quote)|Semicolon|Quote|Comma|Period|Slash)$/;

/**
 * The tools and the shortcuts stay the browser's. F5 does not, as it is many a game's quicksave.
 * @param {KeyboardEvent} event
 */
const isBrowsers = (event) => ['F11', 'F12'].includes(event.code) || event.metaKey ||
    (event.ctrlKey && !event.code.startsWith('Control') &&
        !/^(Arrow|Space|Key[ADS])/.test(event.code));

/** @param {Send} send @param {number} kind @param {string} text */
function sendText(send, kind, text) {
    for (const character of [...text.replaceAll('\r', '')].slice(0, MAX_PASTED_CHARACTERS)) {
        send(kind, { character: character.codePointAt(0) });
    }
}

/**
 * @param {HTMLElement} stage @param {HTMLTextAreaElement} field which has the focus during typing
 * @param {Send} send @param {(labels: Record<number, string>) => void} label
 */
export function followKeys(stage, field, send, label) {
    /** @param {string} code @param {string} printed */
    const learn = (code, printed) =>
        LABELLED.test(code) && label({ [Number(KEYS.get(code))]: printed.toUpperCase() });
    Object(navigator).keyboard?.getLayoutMap().then((/** @type {Map<string, string>} */ layout) =>
        layout.forEach((printed, code) => learn(code, printed)), () => {});

    /** @param {KeyboardEvent} event */
    function onKey(event) {
        if (event.isComposing || event.code === 'F11') return;
        if (event.target instanceof HTMLButtonElement) return;
        // A phone's keyboard gives no codes, but does name Backspace and Enter.
        const key = KEYS.get(event.code || event.key), isDown = event.type === 'keydown';
        const prints = [...event.key].length === 1, isTyping = event.target === field;
        const character = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase().charCodeAt(0) : 0;
        const kind = !isDown ? EVENT.keyUp : event.repeat ? EVENT.keyRepeat : EVENT.keyDown;
        if (key) send(kind, { key, character });
        const isPlain = prints && !event.ctrlKey && !event.metaKey && !event.altKey;
        if (isDown && isPlain && !event.shiftKey) learn(event.code, event.key);
        if (isDown && isPlain && !isTyping) sendText(send, EVENT.text, event.key);
        const isFields = isTyping && (prints || !key || event.code === 'Insert');
        if (!isFields && !isBrowsers(event)) event.preventDefault();
    }
    stage.addEventListener('keydown', onKey);
    stage.addEventListener('keyup', onKey);

    /** @param {string} text */
    function compose(text) {
        send(EVENT.compositionStart, { x: [...text].length });
        sendText(send, EVENT.composition, text);
    }
    function takeText() {
        sendText(send, EVENT.text, field.value);
        field.value = '';
    }
    field.addEventListener('input', (event) => Object(event).isComposing || takeText());
    field.addEventListener('compositionupdate', ({ data }) => compose(data));
    field.addEventListener('compositionend', () => (compose(''), takeText()));

    /** @param {number} kind @returns {(event: FocusEvent) => void} */
    const onFocus = (kind) => ({ relatedTarget }) =>
        stage.contains(/** @type {Node} */ (relatedTarget)) || send(kind);
    stage.addEventListener('focusout', onFocus(EVENT.focusLost));
    stage.addEventListener('focusin', onFocus(EVENT.focusGained));
}

/** @param {HTMLElement} surface @param {Send} send */
export function followPointers(surface, send) {
    /** The id of each finger that is down. @type {(number | undefined)[]} */
    const fingers = Array(MAX_TOUCHES).fill(undefined);
    let held = 0;

    /** @param {PointerEvent} event @param {{x: number, y: number}} at */
    function onFinger({ type, pointerId }, at) {
        const player = fingers.indexOf(type === 'pointerdown' ? undefined : pointerId);
        if (player < 0) return;
        const kind = type === 'pointerdown' ? EVENT.touchDown
            : type === 'pointermove' ? EVENT.touchMove : EVENT.touchUp;
        fingers[player] = kind === EVENT.touchUp ? undefined : pointerId;
        send(kind, { player, ...at });
    }

    /** @param {PointerEvent} event */
    function onPointer(event) {
        const { left, top } = surface.getBoundingClientRect();
        const at = { x: event.clientX - left, y: event.clientY - top };
        if (event.type === 'pointerdown') surface.setPointerCapture(event.pointerId);
        if (event.pointerType === 'touch') return onFinger(event, at);
        send(EVENT.mouseMove, at);
        // A second button comes as a move.
        BUTTONS.forEach((button, bit) => {
            if (!((held ^ event.buttons) >> bit & 1)) return;
            send(event.buttons >> bit & 1 ? EVENT.keyDown : EVENT.keyUp,
                { key: FIRST_MOUSE_BUTTON + button });
        });
        held = event.buttons;
    }
    for (const type of /** @type {const} */ (['down', 'move', 'up', 'cancel'])) {
        surface.addEventListener(`pointer${type}`, onPointer);
    }
    for (const type of ['contextmenu', 'mousedown', 'mouseup']) {
        surface.addEventListener(type, (event) => event.preventDefault());
    }
    surface.addEventListener('wheel', (event) => {
        if (event.ctrlKey) return;
        event.preventDefault();
        const notch = NOTCHES[event.deltaMode];
        send(EVENT.wheel, { x: event.deltaX / notch, y: -event.deltaY / notch });
    }, { passive: false });
}
