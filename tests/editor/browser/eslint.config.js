import {loadPackage} from './packages.js';

const globals = loadPackage('globals');

// A scene's text must stay text, so nothing may be parsed as markup or code.
const MARKUP = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'write'];

export default [
  loadPackage('@eslint/js').configs.recommended,
  {
    rules: {
      curly: 'error',
      eqeqeq: 'error',
      'max-len': ['error', {code: 120}],
      'no-eval': 'error',
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      quotes: ['error', 'single', {avoidEscape: true}],
      semi: 'error',
    },
  },
  {
    files: ['src/**'],
    languageOptions: {globals: {...globals.browser, CodeMirror: 'readonly'}},
    rules: {'no-restricted-properties': ['error', ...MARKUP.map((property) => ({property}))]},
  },
  {files: ['tests/**'], languageOptions: {globals: {...globals.node, ...globals.browser}}},
];
