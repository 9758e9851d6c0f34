import { expect, test } from '@jest/globals';
import * as turnout from '../../turnout/src/index.ts';
import { PAGES } from './pages.ts';

/** The factories of each package whose README lists their options. */
const FACTORIES = {
  'attribution-stripper': ['attributionStripper'],
  compactor: ['compactor'],
  'context-editor': ['contextEditor'],
  'context-window': ['windowGuard', 'contextAwareness'],
  core: ['gateway', 'requireToken'],
  'count-tokens': ['countTokens'],
  'effort-mapper': ['effortMapper'],
  guarantees: ['guarantees'],
  inspector: ['inspector'],
  ledger: ['ledger'],
  media: ['media'],
  'overflow-rewriter': ['overflowRewriter'],
  passthrough: ['passthrough'],
  prices: ['priceList'],
  'provider-anthropic': ['anthropic'],
  'provider-openai': ['openaiResponses', 'codex', 'openaiChat'],
  'reply-repair': ['replyRepair'],
  telemetry: ['telemetry'],
  'tool-search': ['toolSearch'],
  'web-search': ['webSearch'],
};
const SHARED_OPTIONS = /### Shared options[^]*?###/.exec(PAGES.get('docs/reference/hosts.md'))[0];

/** The error for an unknown option carries the schema that refused it. */
function optionsOf(factory) {
  try {
    turnout[factory]({ noSuchOption: true });
  } catch (error) {
    return Object.keys(error.schema.entries);
  }
  throw new Error(`${factory} took an unknown option`);
}

test.each(Object.entries(FACTORIES))('the README of %s names every option', (name, factories) => {
  const text = PAGES.get(`packages/${name}/README.md`) + (name.startsWith('provider-') ? SHARED_OPTIONS : '');
  expect(factories.flatMap(optionsOf).filter((option) => !text.includes(`\`${option}\``))).toEqual([]);
});
