// What `diorama pack --target web` writes.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { diorama, packGame } from './browser.js';

const packAs = (...flags) => diorama('pack', 'games/small', '--target', 'web', ...flags);
packGame('small', { 'main.js': "import './old.js';", 'old.js': '' });

test('the engine is at most 2 MB gzipped', () => {
    const total = readdirSync('small/engine')
        .reduce((sum, name) => sum + gzipSync(readFileSync(`small/engine/${name}`)).length, 0);
    assert.ok(total > 500e3 && total <= 2e6, `${total} bytes`);
});

test("the page has the game's own title", () => {
    packGame('titled', { 'main.js': '', 'game.json': '{"title": "Salt & <Sea>"}' });
    assert.match(readFileSync('titled/index.html', 'utf8'), /<title>Salt &#38; &#60;Sea&#62;</);
});

test('a script that the game no longer has leaves the folder', () => {
    assert.ok(existsSync('small/game/old.js'));
    writeFileSync('small/game/mine.txt', '');
    packGame('small', { 'main.js': '' });
    assert.deepEqual(readdirSync('small/game'), ['main.js', 'mine.txt']);
});

test('--zip has index.html at its top, and replaces only its own kind', () => {
    packAs('-o', 'both', '--zip');
    packAs('-o', 'alone.zip', '--zip');
    assert.ok(existsSync('both/index.html') && !existsSync('alone'));
    const archive = readFileSync('both.zip');
    assert.deepEqual(archive, readFileSync('alone.zip'));
    assert.match(archive.toString('latin1'), /[^/]index\.html/);
    packAs('-o', 'alone.zip', '--zip');
    writeFileSync('notes.zip', 'mine');
    assert.throws(() => packAs('-o', 'notes', '--zip'), /something other than a packed game/);
    assert.equal(readFileSync('notes.zip', 'utf8'), 'mine');
});
