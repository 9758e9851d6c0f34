import {
  GatewayError,
  defineProvider,
  type MessagesRequest,
  type ModelFacts,
  type Part,
  type Provider,
  type TokenCount,
} from '@turnout/core';
import {
  readMessages,
  defined,
  type Draft,
  factsFrom,
  isRecord,
  remedies,
  upstreamClient,
} from '@turnout/core/kit';
import { headersFor, relayedHeaders, splitBetas } from './headers.ts';
import { CURRENT_CLAUDE, claudeFacts } from './models.ts';
import { type AnthropicOptions, hostOf } from './options.ts';
import { MESSAGES_REMEDIES } from './remedies.ts';
import { forcesTool, type Settings, toBody } from './request.ts';
import { opened, signaturesOf } from './thinking.ts';

const OLLAMA_PORT = '11434';

/**
 * A provider for Anthropic with the operator's key, or for a host that speaks the Messages API.
 *
 * @example
 * gateway({
 *   routes: [
 *     { model: 'claude-*', provider: anthropic() },
 *     { model: 'deepseek-*', provider: anthropic({ preset: 'deepseek' }) },
 *   ],
 * });
 */
export function anthropic(options: AnthropicOptions = {}): Provider {
  const host = hostOf(options);
  const { url, isAnthropic, keyHeader } = host;
  const { betas, headers } = splitBetas(options.headers);
  const authorize = keyHeader === 'x-api-key' ? (key: string) => ({ [keyHeader]: key }) : undefined;
  const upstream = upstreamClient({ ...options, headers }, { url, apiKeyEnv: host.defaultEnv, authorize });
  const cures = remedies(MESSAGES_REMEDIES, options.body);
  const signatures = signaturesOf(host);
  const settings: Settings = { host, signatures };
  const countUrl = new URL(url);
  countUrl.pathname += '/count_tokens';

  const ofHost: ModelFacts = {
    ...host.facts,
    // Another host may serve Claude's models, but not therefore its context features.
    ...(!isAnthropic && { native: [], toolSearch: false }),
    ...defined({ native: options.native, webSearch: options.webSearch, toolSearch: options.toolSearch }),
  };
  const defaults: ModelFacts = {
    ...(isAnthropic && CURRENT_CLAUDE),
    ...ofHost,
    keepsThinking: (block) => opened(block, signatures) !== undefined,
  };

  let owesWarning = new URL(url).port === OLLAMA_PORT;

  function send(draft: Draft<Settings>): AsyncIterable<Part> {
    const { context } = draft;
    if (owesWarning) {
      owesWarning = false;
      context.log.warn(
        "anthropic: this port is Ollama's, whose /v1 cuts a long prompt in silence. Use openai-chat with preset: ollama.",
      );
    }
    const body: MessagesRequest = { ...toBody(draft), ...options.body, stream: true };
    let relayed: Record<string, string> = {};
    const events = upstream.events(body, context, {
      headers: headersFor(body, context.headers, betas),
      onHeaders: (all) => void (relayed = relayedHeaders(all)),
    });
    return readMessages(events, {
      signatures,
      mayRestate: !isAnthropic,
      cap: body.max_tokens,
      forcesTool: forcesTool(body),
      anthropicHeaders: isAnthropic ? () => relayed : undefined,
    });
  }

  return defineProvider({
    name: 'anthropic',
    ...factsFrom(options, defaults, (id) => {
      const known = claudeFacts(id);
      return known && { ...known, ...ofHost };
    }),
    needsOutput: !isAnthropic,
    describe() {
      const learnt = cures.learnt();
      return { ...upstream.describe(), ...(learnt.length > 0 && { learnt }) };
    },
    stream: (request, context) => cures.run({ request, context, settings }, send),

    async count(request, context) {
      if (context.facts.countTokens !== 'upstream') return undefined;
      const body = { ...toBody({ request, context, settings }), max_tokens: undefined, stream: undefined };
      const call = { url: countUrl, headers: headersFor(body, context.headers, betas) };
      const counted = await upstream.json(body, context, call);
      if (isRecord(counted) && typeof counted.input_tokens === 'number') return counted as TokenCount;
      throw new GatewayError(
        502,
        "The upstream sent a count with no input_tokens. If it cannot count, set the provider's countTokens to tiktoken.",
      );
    },
  });
}
