import js from '@eslint/js';

const GLOBALS = `$ engine console setTimeout setInterval clearTimeout clearInterval queueMicrotask
    structuredClone performance TextEncoder TextDecoder`.split(/\s+/);

export default [
    { ignores: ['build*/', '.deps*/'] },
    js.configs.recommended,
    {
        languageOptions: { globals: Object.fromEntries(GLOBALS.map((name) => [name, 'readonly'])) },
        rules: {
            eqeqeq: 'error',
            'max-len': ['error', 100],
            'no-var': 'error',
            'prefer-const': 'error',
        },
    },
    // These have the globals of a page, a worker or Node.
    { files: ['{web,site,tests/web,bench/web}/**'], rules: { 'no-undef': 'off' } },
    { files: ['web/realm.js'], rules: { 'no-unused-vars': 'off', 'no-redeclare': 'off' } },
];
