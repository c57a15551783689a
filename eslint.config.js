import js from '@eslint/js';

export default [
    { ignores: ['build*/', '.deps/'] },
    js.configs.recommended,
    {
        languageOptions: { globals: { $: 'readonly', engine: 'readonly', console: 'readonly' } },
        rules: {
            eqeqeq: 'error',
            'max-len': ['error', 100],
            'no-var': 'error',
            'prefer-const': 'error',
        },
    },
];
