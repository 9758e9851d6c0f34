import {
  defineProvider,
  type ModelFacts,
  type Part,
  type Provider,
  type ProviderContext,
  signatures,
  toolNames,
} from '@turnout/core';
import {
  commonRemedies,
  defined,
  factsFrom,
  Linger,
  remedies,
  sensesOf,
  upstreamClient,
} from '@turnout/core/kit';
import { type Server, serverAt } from '../discovery/server.ts';
import { chatTransport } from '../ollama/transport.ts';
import { reportEffort } from '../shared/sent-effort.ts';
import { DeltaReader } from './deltas.ts';
import type { ChatDraft, ChatSettings } from './draft.ts';
import { hostOf, type OpenaiChatOptions } from './options.ts';
import { chatRemedies, earlierReasoning } from './remedies.ts';
import { readReply } from './reply.ts';
import { askedIn, toBody } from './request.ts';

export type { OpenaiChatOptions };

/**
 * A provider for any server of the Chat Completions API.
 *
 * @example
 * gateway({
 *   routes: [
 *     { model: 'qwen3', provider: openaiChat({ preset: 'ollama' }) },
 *     { model: 'deepseek-*', provider: openaiChat({ preset: 'deepseek' }) },
 *   ],
 * });
 */
export function openaiChat(options: OpenaiChatOptions = {}): Provider {
  return chatProvider(options);
}

/** `known` is the server, if another provider has recognised it already. */
export function chatProvider(options: OpenaiChatOptions, known?: Server): Provider {
  const host = hostOf(options);
  const { url } = host;
  const { keyHeader, replayReasoning } = host.dialectOf();
  const upstream = upstreamClient(options, {
    url,
    ...host.key,
    authorize: keyHeader === 'api-key' ? (key) => ({ 'api-key': key }) : undefined,
  });
  const server = known ?? serverAt(upstream, url, host.preset, options);
  const transport = chatTransport(upstream, server);
  const cures = remedies<ChatSettings>([...chatRemedies, ...commonRemedies, earlierReasoning], options.body);
  const origin = signatures('openai-chat', url);
  const replayed = replayReasoning === 'never' ? undefined : origin;
  const own: ModelFacts = {
    ...host.facts,
    native: [],
    webSearch: false,
    showsSchema: true,
    keepsThinking: (block) => block.type === 'thinking' && replayed?.open(block.signature) !== undefined,
  };

  const settingsFor = ({ model }: ProviderContext): ChatSettings => ({
    dialect: host.dialectOf(model),
    stated: options,
  });

  async function send({ request, context, settings }: ChatDraft): Promise<AsyncIterable<Part>> {
    const { dialect, forgets } = settings;
    const names = toolNames(request.tools);
    const built = toBody(request, context, {
      dialect,
      names,
      senses: sensesOf(context),
      strictTurns: context.facts.strictTurns,
      signatures: forgets || dialect.replayReasoning === 'never' ? undefined : origin,
    });
    const body = { ...built, ...options.body, stream: true };
    const headers = dialect.sessionHeader ? { [dialect.sessionHeader]: context.conversationId } : undefined;
    reportEffort(body, request, context);
    const linger = new Linger(context.signal);
    const events = await transport(body, { ...context, signal: linger.signal }, { headers });
    const asked = askedIn(body, dialect);
    return readReply(events, new DeltaReader(origin, names, asked.echo), asked, linger);
  }

  const facts = factsFrom(options, own, host.lookUp);
  const statedForAll = defined({ pdf: options.pdf, strictTurns: options.strictTurns });
  return defineProvider({
    name: 'openai-chat',
    ...facts,
    stated: (id) => ({ ...statedForAll, ...facts.stated(id) }),
    discover: server.discover,
    describe() {
      const learnt = cures.learnt();
      return { ...upstream.describe(), preset: host.preset, ...(learnt.length > 0 && { learnt }) };
    },
    stream: (request, context) => cures.run({ request, context, settings: settingsFor(context) }, send),
  });
}
