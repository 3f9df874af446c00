import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

const ban = (message, ...group) => ({ group, message });
const only = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });
const imports = (...patterns) => only(...promises, ...patterns);

const promises = [
  {
    regex: '^(node:)?(child_process|cluster|worker_threads|net|tls|dgram|dns|https?|http2)(/|$)',
    message: 'The extension uses no network and starts no process.',
  },
  {
    regex: '^(node:)?fs(/promises)?$',
    allowImportNames: [
      'constants',
      'closeSync',
      'fstatSync',
      'lstatSync',
      'openSync',
      'readSync',
      'readdirSync',
      'realpath',
      'realpathSync',
      'watch',
      'Stats',
      'FSWatcher',
    ],
    message: 'The extension only reads.',
  },
  { regex: '/agents/', allowTypeImports: true, message: 'That code is a bundle of its own.' },
];
const noNetwork = { regex: '^(node:)?(tls|dgram|dns|https?|http2)(/|$)', message: 'Only a local socket is opened.' };
const noProcess = { regex: '^(node:)?(child_process|cluster|worker_threads)$', message: 'No process is started.' };
const noVscode = ban('This code is tested without an editor.', 'vscode');

const pure = [
  noVscode,
  ban('The core is pure.', '**/watch/**', '**/ui/**', '**/monitor', '**/editor/**', '**/text/**', 'node:*'),
];

/** The folders of the core, from the lowest up. Each may import only from those before it. */
const LAYERS = ['basics', 'lines', 'signals', 'work', 'evidence', 'excuses', 'files', 'alarms', 'memory', 'surfaces'];
const oneWay = LAYERS.map((layer, i) => ({
  files: [`src/core/${layer}/**`],
  rules: imports(...pure, {
    regex: `^\\.\\./(?!(${['\\.\\.', ...LAYERS.slice(0, i)].join('|')})/)`,
    message: `core/${layer} may import only from the folders before it in ${LAYERS.join(', ')}.`,
  }),
}));

export default defineConfig(
  { ignores: ['dist', 'out', '.vscode-test'] },
  js.configs.recommended,
  ts.configs.recommended,
  { files: ['**/*.mjs'], languageOptions: { globals: { process: 'readonly' } } },
  {
    files: ['src/**/*.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'no-restricted-globals': ['error', 'fetch', 'WebSocket', 'XMLHttpRequest'],
      ...imports(),
    },
  },
  {
    files: ['src/watch/**'],
    rules: {
      ...imports(noVscode, ban('watch and ui know nothing of each other.', '**/ui/**', '**/editor/**', '**/monitor')),
      'no-restricted-globals': ['error', 'Date', 'performance', 'process', 'fetch'],
    },
  },
  { files: ['src/agents/*'], rules: only(noNetwork, noProcess) },
  { files: ['src/agents/*/**'], rules: only(noNetwork, noProcess, noVscode) },
  // This one runs in opencode, and not in the editor.
  { files: ['src/agents/hook/opencodePlugin.ts'], rules: only(noNetwork, noVscode) },
  { files: ['src/editor/**'], rules: imports(ban('What comes in knows nothing of what goes out.', '**/ui/**')) },
  {
    files: ['src/ui/**'],
    rules: imports(ban('watch and ui know nothing of each other.', '**/watch/**', '**/editor/**')),
  },
  {
    files: ['src/text/**'],
    rules: imports(ban('Texts are pure.', '**/watch/**', '**/ui/**', '**/monitor'), noVscode),
  },
  {
    files: ['src/core/**', 'src/{settings,globs,platform}.ts'],
    rules: {
      ...imports(...pure),
      'no-restricted-globals': [
        'error',
        'Date',
        'performance',
        'process',
        'setTimeout',
        'setInterval',
        'setImmediate',
        'fetch',
      ],
    },
  },
  oneWay,
);
