// The rules for imports. `npm run layers` checks them, and docs/architecture.md gives the reasons.

/** The core's folders. Each may import only from those before it. */
const LAYERS = [
  'spec',
  'helpers',
  'options',
  'history',
  'messages',
  'reader',
  'refusals',
  'upstream',
  'http',
  'engine',
  'express',
];
/** The packages of the middlewares that stand in `use`. */
const MIDDLEWARES = [
  'attribution-stripper',
  'compactor',
  'context-editor',
  'context-window',
  'count-tokens',
  'effort-mapper',
  'guarantees',
  'media',
  'overflow-rewriter',
  'reply-repair',
  'tool-loop',
  'tool-search',
  'web-search',
];
const folders = (names) => `^packages/core/src/(${names.join('|')})/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    // The engine's five nouns name each other's types, so only a circle of values is forbidden.
    forbid('no-circle', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    forbid('resolves', {}, { couldNotResolve: true }),
    ...LAYERS.slice(0, -1).map((layer, at) =>
      forbid(`${layer}-imports-one-way`, { path: folders([layer]) }, { path: folders(LAYERS.slice(at + 1)) }),
    ),
    // `spec/routes.ts` names Express's types for `use` and `when`, which are the user's own handlers.
    forbid(
      'only-the-edge-knows-express',
      { path: folders(LAYERS.slice(0, LAYERS.indexOf('http'))), pathNot: '/spec/routes\\.ts$' },
      { path: 'node_modules/(@types/)?express/' },
    ),
    forbid('core-imports-no-plugin', { path: '^packages/core/' }, { path: '^packages/(?!core/)' }),
    forbid(
      'providers-use-what-users-can',
      { path: '^packages/(provider-[^/]+)/' },
      {
        path: '^packages/',
        pathNot: [
          '^packages/$1/',
          '^packages/core/dist/(kit|index)\\.',
          '^packages/provider-openai/dist/index\\.',
        ],
      },
    ),
    forbid(
      'middlewares-use-what-users-can',
      { path: `^packages/(${MIDDLEWARES.join('|')})/` },
      { path: '^packages/core/dist/internal\\.' },
    ),
    forbid(
      'packages-meet-at-their-entries',
      { path: '^packages/([^/]+)/' },
      { path: '^packages/', pathNot: ['^packages/$1/', '^packages/[^/]+/dist/'] },
    ),
  ],
  options: {
    exclude: ['\\.test\\.ts$', 'test-kit\\.ts$', '/fixtures/'],
    // Another package resolves to its build. Circles between packages are for `tsc -b` to refuse.
    doNotFollow: 'node_modules|/dist/',
    // An import of types alone counts too.
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default', 'types'],
    },
  },
};
