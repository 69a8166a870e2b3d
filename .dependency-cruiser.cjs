// A folder of the engine imports only from the folders after it.
const engineLayers = [
  'service',
  'workflows',
  'jobs',
  'store',
  'reports',
  'formats',
  'taggers',
  'embeddings',
  'onnx',
  'nn',
  'evaluation',
  'measurements',
  'linking',
  'clinical',
  'text',
  'common',
];

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    ...engineLayers
      .slice(1)
      .map((layer, above) =>
        forbid(
          `${layer}-imports-downwards`,
          { path: `^electron/engine/${layer}/` },
          { path: `^electron/engine/(${engineLayers.slice(0, above + 1).join('|')})/` },
        ),
      ),
    forbid(
      'engine-is-plain-node',
      { path: '^electron/engine/' },
      { path: '^(electron/(main|preload|cli|self-test)|renderer|node_modules/electron)/' },
    ),
    forbid(
      'window-sees-only-the-contract',
      { path: '^(renderer|electron/(main|preload|contract|self-test))/' },
      { path: '^electron/(engine|cli)/' },
    ),
    forbid('renderer-is-sandboxed', { path: '^renderer/' }, { path: '^electron/(main|preload|self-test)/' }),
    forbid('product-needs-no-tooling', { path: '^(electron|renderer)/' }, { path: '^(build|test)/' }),
    // A package carries the engine's dependencies only. The window's are bundled into it.
    forbid(
      'engine-needs-no-dev-package',
      { path: '^electron/(engine|cli|contract|self-test)/' },
      { dependencyTypes: ['npm-dev', 'npm-no-pkg'], dependencyTypesNot: ['type-only'] },
    ),
    ...['embeddings/(?!inputs/)', 'taggers/(?!onnx/|training/)'].map((folders) =>
      forbid(
        'only-its-table-imports-a-kind-or-an-architecture',
        {
          pathNot: `^electron/engine/(${folders}[^/]+/|embeddings/kinds|taggers/architectures)|^(build|test)/`,
        },
        { path: `^electron/engine/${folders}[^/]+/` },
      ),
    ),
    forbid('only-store-has-sql', { pathNot: '^electron/engine/store/' }, { path: 'better-sqlite3' }),
    forbid('store-runs-no-rules', { path: '^electron/engine/store/' }, { path: 'clinical/rulebook' }),
    forbid(
      'only-onnx-has-the-runtime',
      { pathNot: '^electron/engine/onnx/runtime' },
      { path: 'node_modules/onnxruntime' },
    ),
    forbid('only-nn-picks-a-device', { pathNot: '^electron/engine/nn/' }, { path: 'tfjs-(node|backend)' }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'svelte', 'default'],
    },
  },
};
