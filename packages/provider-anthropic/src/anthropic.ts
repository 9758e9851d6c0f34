import {
  defineProvider,
  GatewayError,
  type MessagesRequest,
  type Part,
  type Provider,
  type ProviderContext,
  type TokenCount,
} from '@turnout/core';
import {
  type Draft,
  isForced,
  isRecord,
  Linger,
  type Remedies,
  readMessages,
  recovering,
  remedies,
} from '@turnout/core/kit';
import { ollamaAware } from '@turnout/provider-openai';
import {
  blamingFeatures,
  refuseLackingFeatures,
  usesStructuredOutputs,
  withFeaturesKept,
} from './clouds/features.ts';
import { connectionTo } from './connection.ts';
import { factsOf } from './facts.ts';
import { clientHeaders, headersFor, relayedHeaders, splitBetas } from './headers.ts';
import { type AnthropicOptions, hostOf } from './options.ts';
import { MESSAGES_REMEDIES } from './remedies.ts';
import { type Settings, toBody } from './request.ts';
import { signaturesOf } from './thinking.ts';

/** The remedies that leave the prompt, and so its count, as it is. */
const COUNT_REMEDIES = new Set(['credential', 'betas', 'hints']);

/**
 * A provider for Anthropic with the operator's key, for Claude on Bedrock, Vertex or Foundry, or for another host
 * that speaks the Messages API.
 *
 * @example
 * gateway({
 *   routes: [
 *     { model: 'claude-opus-*', provider: anthropic() },
 *     { model: 'claude-*', provider: anthropic({ preset: 'bedrock', region: 'us-east-1' }) },
 *     { model: 'deepseek-*', provider: anthropic({ preset: 'deepseek' }) },
 *   ],
 * });
 */
export function anthropic(options: AnthropicOptions = {}): Provider {
  const host = hostOf(options);
  const { betas, headers } = splitBetas(options);
  const connection = connectionTo(host, { ...options, headers });
  const known = [...connection.remedies, ...MESSAGES_REMEDIES];
  const cures = remedies<Settings>(known, options.body);
  // `count_tokens` refuses some fields that a turn may have, so it keeps lessons of its own.
  const countCures = remedies<Settings>(known.filter(({ name }) => COUNT_REMEDIES.has(name)));
  const signatures = signaturesOf(host);
  const settings: Settings = { host, signatures };

  function draftOf(request: MessagesRequest, context: ProviderContext): Draft<Settings> {
    const asked = clientHeaders(request, context, host.cloud?.renamedBetas);
    return { request, context: { ...context, headers: asked }, settings };
  }

  function run(book: Remedies<Settings>, given: Draft<Settings>, call: typeof send): AsyncIterable<Part> {
    if (!host.cloud) return book.run(given, call);
    refuseLackingFeatures(given);
    return recovering(
      () => book.run(given, (draft) => call(withFeaturesKept(draft, given))),
      (error) => Promise.reject(blamingFeatures(error, given)),
    );
  }

  function send(draft: Draft<Settings>): AsyncIterable<Part> {
    const { request, context } = draft;
    const body: MessagesRequest = { ...toBody(draft), ...options.body, stream: true };
    const { output_config, thinking, max_tokens } = body;
    context.willSend({ ...request, output_config, thinking, max_tokens });
    let relayed: Record<string, string> = {};
    const linger = new Linger(context.signal);
    const events = connection.events(
      body,
      { ...context, signal: linger.signal },
      {
        headers: headersFor(context.headers, betas),
        onHeaders: (all) => void (relayed = relayedHeaders(all)),
      },
    );
    return readMessages(events, {
      signatures,
      linger,
      mayRestate: !host.isAnthropic,
      cap: max_tokens,
      forcesTool: isForced(body.tool_choice),
      anthropicHeaders: host.isAnthropic ? () => relayed : undefined,
    });
  }

  /** Counts with remedies. Those work on streams of parts, so the call yields a dummy part when the host accepts it. */
  async function countOf(given: Draft<Settings>): Promise<unknown> {
    let counted: unknown;
    const parts = run(countCures, given, async function* (draft): AsyncGenerator<Part> {
      const body = { ...toBody(draft), max_tokens: undefined, stream: undefined };
      counted = await connection.count(body, draft.context, headersFor(draft.context.headers, betas));
      yield { type: 'finish', reason: 'end_turn' };
    });
    for await (const _ of parts);
    return counted;
  }

  const provider = defineProvider({
    name: 'anthropic',
    ...factsOf(host, options, signatures),
    describe() {
      const { preset } = options;
      const learnt = cures.learnt();
      return { ...connection.describe(), ...(preset && { preset }), ...(learnt.length > 0 && { learnt }) };
    },
    stream: (request, context) => run(cures, draftOf(request, context), send),

    async count(request, context) {
      if (context.facts.countTokens !== 'upstream') return undefined;
      // guarantees() stands in only around a call, and a count that the cloud cannot make is left to the gateway.
      if (context.facts.structuredOutputs === false && usesStructuredOutputs(request)) return undefined;
      const counted = await countOf(draftOf(request, context));
      if (isRecord(counted) && typeof counted.input_tokens === 'number') return counted as TokenCount;
      throw new GatewayError(
        502,
        "The upstream sent a count with no input_tokens. If it cannot count, set the provider's countTokens to tiktoken.",
      );
    },
  });
  if (options.preset || host.isAnthropic) return provider;
  // A host that no preset names may be Ollama, whose own API cannot count.
  const countTokens = options.countTokens === 'upstream' ? undefined : options.countTokens;
  return ollamaAware(provider, { ...options, countTokens }, host.url);
}
