// Runs an example as it is edited. Edits stay in the browser until they are reset.
import { byId, download, get, make } from '../dom.js';
import { prepareGame } from '../game.js';
import { fillPad } from '../pad.js';
import { Editor } from './editor.js';

const PAUSE_MS = 700, MOST_LINES = 200;

const editor = new Editor(byId('code'), byId('colours'));
let example = '', original = '', runs = 0, timer = 0;
/** @type {{stop: () => void} | undefined} */
let game;

/** A browser may refuse to store anything. @param {() => string | null | void} use */
function stored(use) {
    try {
        return use() ?? undefined;
    } catch {
        return undefined;
    }
}

/** @param {string} line @param {boolean} isError */
function print(line, isError) {
    const log = byId('log'), place = /^[^\s:]+\.js:(\d+): /.exec(line);
    log.append(make('div', { className: isError ? 'error' : '' }, line));
    if (log.children.length > MOST_LINES) log.firstChild.remove();
    log.scrollTop = log.scrollHeight;
    if (isError && place) editor.markLine(Number(place[1]));
}

async function run() {
    clearTimeout(timer);
    const number = ++runs;
    const start = await prepareGame(byId('stage'), `../examples/${example}`,
        { main: editor.text, print, restart: run });
    if (number !== runs) return;
    game?.stop();
    byId('log').replaceChildren();
    game = start();
}

async function open() {
    const names = [...byId('example').options].map(({ value }) => value);
    const name = names.find((it) => `#${it}` === location.hash) ?? names[0];
    const text = await (await get(`../examples/${name}/source.js`)).text();
    [example, original] = [name, text];
    byId('example').value = name;
    editor.text = stored(() => localStorage.getItem(`playground/${name}`)) ?? text;
    await run();
}

/** @param {() => Promise<unknown>} work */
const attempt = (work) => () => work().catch((error) => print(error.message, true));

editor.onChange = () => {
    stored(() => localStorage.setItem(`playground/${example}`, editor.text));
    clearTimeout(timer);
    if (byId('live').checked) timer = setTimeout(attempt(run), PAUSE_MS);
};
byId('example').onchange = () => (byId('example').blur(), location.hash = byId('example').value);
byId('run').onclick = () => (byId('run').blur(), attempt(run)());
byId('save').onclick = () => download(example.endsWith('.js') ? example : 'main.js', editor.text);
byId('reset').onclick = () => {
    if (editor.text !== original && !confirm('Throw away your changes to this example?')) return;
    stored(() => localStorage.removeItem(`playground/${example}`));
    editor.text = original;
    attempt(run)();
};
fillPad(byId('pad'), byId('stage'), [['Space', 'Space']]);
addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) attempt(run)();
});
addEventListener('hashchange', attempt(open));
attempt(async () => {
    const list = (await (await get('../examples/list.txt')).text()).trim().split('\n');
    byId('example').append(...list.map((line) => new Option(line, line.split(':')[0])));
    await open();
})();
