import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import svelte from 'eslint-plugin-svelte';
import globals from 'globals';
import ts from 'typescript-eslint';

const offline = 'Chartmark never uses the network.';
const networkModules = ['http', 'https', 'http2', 'net', 'tls', 'dgram', 'dns', 'dns/promises'];
const electronRoutes = [
  'net',
  'autoUpdater',
  'crashReporter',
  'pushNotifications',
  'inAppPurchase',
  'ShareMenu',
  'shell',
];
const networkGlobals = [
  'fetch',
  'WebSocket',
  'XMLHttpRequest',
  'EventSource',
  'WebTransport',
  'RTCPeerConnection',
];
const networkMethods = ['fetch', 'preconnect', 'resolveHost', 'downloadURL', 'sendBeacon'];

const networkImports = [
  ...networkModules.flatMap((name) => [name, `node:${name}`]).map((name) => ({ name, message: offline })),
  { name: 'electron', importNames: electronRoutes, message: offline },
];
const processImports = ['child_process', 'node:child_process', 'cluster', 'node:cluster'].map((name) => ({
  name,
  message: 'Use ChildProcess from engine/common/processes.ts, which keeps the process off the network.',
}));

export default defineConfig(
  { ignores: ['dist', 'release', '.tools', 'test-results'] },
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['renderer/**', 'test/e2e/**'], languageOptions: { globals: globals.browser } },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
    rules: { 'svelte/no-at-html-tags': 'error' },
  },
  {
    files: ['{electron,build,renderer}/**/*.{ts,svelte}'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['{electron,build}/**/*.ts'],
    ignores: ['**/*.as.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['{electron,renderer}/**'],
    rules: {
      'no-restricted-imports': ['error', { paths: [...networkImports, ...processImports] }],
      'no-restricted-syntax': [
        'error',
        {
          selector: 'SpreadElement > :matches(ObjectExpression, ArrayExpression)',
          message: 'Spreading a literal only packs lines. Write its items in place.',
        },
        {
          selector: String.raw`:matches(Literal[raw=/\x28\?-?[ims][ims-]*:/], TemplateElement[value.raw=/\x28\?-?[ims][ims-]*:/])`,
          message:
            'V8 gets inline modifiers wrong in a process that has compiled many patterns. Use anyCase.',
        },
      ],
      'no-restricted-globals': ['error', ...networkGlobals.map((name) => ({ name, message: offline }))],
      'no-restricted-properties': [
        'error',
        ...networkMethods.map((property) => ({ property, message: offline })),
      ],
    },
  },
  {
    // The window starts the engine, and the engine starts every other process through one helper.
    files: ['electron/main/engine-process.ts', 'electron/engine/common/processes.ts'],
    rules: { 'no-restricted-imports': ['error', { paths: networkImports }] },
  },
);
