import type { ModelFacts, Provider, Signatures } from '@turnout/core';
import { defined, factsFrom } from '@turnout/core/kit';
import type { Cloud } from './clouds/cloud.ts';
import { claudeId } from './model-ids.ts';
import { CURRENT_CLAUDE, claudeFacts } from './models.ts';
import type { AnthropicOptions, Host } from './options.ts';
import { opened } from './thinking.ts';

type Facts = Omit<Provider, 'name' | 'stream'>;

/** The operator may have written the keys of `models` as Anthropic spells them, and not as the cloud does. */
function inBothSpellings(models: AnthropicOptions['models'] = {}, cloud: Cloud): AnthropicOptions['models'] {
  const respelt = Object.entries(models).map(([id, facts]) => [cloud.modelId(id, false), facts] as const);
  return { ...Object.fromEntries(respelt), ...models };
}

/** The keys of the provider that tell the gateway about its models. */
export function factsOf(host: Host, options: AnthropicOptions, signatures: Signatures): Facts {
  const { isAnthropic, cloud } = host;
  const ofHost: ModelFacts = {
    ...host.facts,
    // Another host may serve Claude's models without having its context features.
    ...(!isAnthropic && { native: [], toolSearch: false }),
    ...defined({ native: options.native, webSearch: options.webSearch, toolSearch: options.toolSearch }),
  };
  const defaults: ModelFacts = {
    ...(isAnthropic && CURRENT_CLAUDE),
    ...ofHost,
    keepsThinking: (block) => opened(block, signatures) !== undefined,
  };
  const models = cloud ? inBothSpellings(options.models, cloud) : options.models;
  const facts = factsFrom({ ...options, models }, defaults, (id) => {
    const known = claudeFacts(id) ?? host.modelFacts?.(id);
    return known && { ...known, ...ofHost };
  });
  if (!cloud) return { ...facts, needsOutput: !isAnthropic };
  return {
    ...facts,
    modelId: (id, stated) => cloud.modelId(id, stated),
    // A deployment's name or an ARN need not reveal its model. Then the id that its route took stands in.
    model: (id, routed = id) => facts.model(claudeId(id) ? id : routed) ?? facts.model(id),
    // An `apiKey` function with no parameter renews one token for everyone.
    perCaller: typeof options.apiKey === 'function' && options.apiKey.length > 0,
  };
}
