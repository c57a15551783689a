// $.files: reading the game's folder.
import * as check from './check.js';
import { extend, namespace } from './core.js';

const native = import.meta.native;

extend(namespace('files'), {
    list: (folder = '') => native.list(check.string('$.files.list', 'the folder', folder)),
    exists: (path) => native.exists(check.string('$.files.exists', 'the path', path)),
    bytes: (path) => native.bytes(check.string('$.files.bytes', 'the path', path)),
    text: (path) =>
        native.text(check.string('$.files.text', 'the path', path), false).replace(/\r\n?/g, '\n'),
    json: (path) => native.text(check.string('$.files.json', 'the path', path), true),
});
