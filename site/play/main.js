// Plays the game that the address names after its "#".
import { byId } from '../dom.js';
import { prepareGame } from '../game.js';
import { fillPad } from '../pad.js';

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} controls
 * @property {import('../pad.js').Button[]} [pad]
 * @property {string[]} [flags] if it is in C
 */
/** @type {Record<string, Game>} */
const GAMES = {
    showcase: { name: 'The showcase', controls: '' },
    lantern: {
        name: 'The Last Lantern',
        controls: 'Arrows or WASD: walk · Space: flare · Esc: pause · Kindle the five beacons.',
        pad: [['Menu', 'Escape'], ['Flare', 'Space']],
    },
    squad: {
        name: 'Last Light',
        controls: 'Click or drag: choose · Right click: send · Space: stop time · H: help',
        pad: [['Menu', 'Escape'], ['All', 'Tab'], ['Time', 'Space'], ['Send', 'order']],
        flags: [],
    },
    prince: {
        name: 'The Salt Tower',
        controls: 'Arrows: run, jump and climb · Shift: take, hang, strike · Backspace: rewind',
        pad: [['Menu', 'Escape'], ['Enter', 'Enter'], ['Undo', 'Backspace'], ['Act', 'ShiftLeft']],
        flags: ['--saves', '/saves'],
    },
};

const key = Object.hasOwn(GAMES, location.hash.slice(1)) ? location.hash.slice(1) : 'showcase';
const { name, controls, pad, flags } = GAMES[key], stage = byId('stage');
document.title = `${name} · Diorama`;
byId('name').textContent = name;
byId('controls').textContent = controls;
if (pad) fillPad(byId('pad'), stage, pad);
addEventListener('hashchange', () => location.reload());
const settings = { name, ...flags && { program: key, id: key, arguments: flags } };
prepareGame(stage, `../games/${key}`, settings)
    .then((start) => start(), (error) => (byId('trouble').textContent = error.message));
