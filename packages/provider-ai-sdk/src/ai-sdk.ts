import type { SharedV4ProviderOptions } from '@ai-sdk/provider';
import { defineProvider, type Part, type Provider, type ProviderOptions, type Usage } from '@turnout/core';
import {
  checkOptions,
  commonRemedies,
  type Draft,
  factsFrom,
  isForced,
  optionsSchema,
  outputSchemaOf,
  remedies,
  schemas,
  sensesOf,
  unusedRemedies,
} from '@turnout/core/kit';
import * as v from 'valibot';
import { cachingOf, callHeaders } from './cache.ts';
import { callSettings, capOf, withFormat } from './call-settings.ts';
import { toGatewayError } from './errors.ts';
import { type EventReader, usageAfterError, usageOf } from './finish.ts';
import { type AiSdkModel, checkModel, forVersion, modelFor, urlTest } from './model.ts';
import { isNote, notesOf } from './notes.ts';
import { toPrompt } from './prompt.ts';
import { ReplyReader } from './reply.ts';
import { namesOf, toolSettings } from './tools.ts';
import { WireReport } from './wire.ts';

export interface AiSdkOptions extends Pick<ProviderOptions, 'headers' | 'effort' | 'countTokens' | 'models'> {
  /** The AI SDK's `providerOptions` of every call, by the name of the provider. */
  providerOptions?: SharedV4ProviderOptions;
}

const { headers, effort, countTokens, models } = schemas.provider;
const schema = optionsSchema({
  headers,
  effort,
  countTokens,
  models,
  providerOptions: v.optional(
    v.record(v.string(), v.record(v.string(), v.unknown(), 'expected options under the name of a provider')),
  ),
});

/**
 * Makes a provider of an AI SDK language model, or of a function from the upstream id to one.
 *
 * @example
 * import { google } from '@ai-sdk/google';
 * app.use(gateway({ routes: [{ model: 'gemini-*', provider: aiSdk(google) }] }));
 */
export function aiSdk(
  source: AiSdkModel | ((id: string) => AiSdkModel),
  options: AiSdkOptions = {},
): Provider {
  checkOptions('aiSdk', schema, options);
  const fixed = typeof source === 'function' ? undefined : notesOf(checkModel(source));
  // These remedies are turned off, since an AI SDK call never holds what they would change.
  const cures = remedies([...unusedRemedies('hints', 'betas', 'reasoning-wanted'), ...commonRemedies]);

  async function* send({ request, context }: Draft): AsyncGenerator<Part> {
    const { log, signal, conversationId } = context;
    let spent: Partial<Usage> | undefined;
    let events: EventReader | undefined;
    let wire: WireReport | undefined;
    try {
      const model = modelFor(source, context.model);
      const notes = fixed ?? notesOf(model);
      const names = namesOf(request.tools);
      const caching = cachingOf(model);
      const { prompt, responseFormat } = withFormat(model, request);
      const reads = urlTest(await model.supportedUrls);
      const call = {
        ...callSettings(model, request, context, options.providerOptions),
        ...toolSettings(prompt, names, caching),
        prompt: toPrompt(prompt, { ...sensesOf(context), notes, names, reads, caching }),
        responseFormat,
        headers: callHeaders(model, conversationId, options.headers),
        abortSignal: signal,
      };
      // The AI SDK makes the HTTP request itself, so the call is announced here and not by the kit's client.
      const tell = context.sending();
      wire = tell && new WireReport(tell, options.headers);
      const result = await model.doStream(
        forVersion(model, wire ? { ...call, includeRawChunks: true } : call, log),
      );
      events = result.stream.getReader();
      wire?.answered(result);
      const wantsJson = outputSchemaOf(request) !== undefined;
      const reader = new ReplyReader({
        notes,
        names,
        log,
        wantsJson,
        asked: { cap: capOf(request, context), forcesTool: isForced(request.tool_choice) },
      });
      for (let step = await events.read(); !step.done; step = await events.read()) {
        const event = step.value;
        if (event.type === 'raw') wire?.event(event.rawValue);
        if (event.type === 'error') spent = await usageAfterError(events);
        if (event.type === 'finish') spent = usageOf(event);
        for (const part of reader.read(event)) yield part;
        if (event.type === 'finish') return;
      }
    } catch (error) {
      wire?.failed(error);
      // The host charges for what it reported, although the reply has become an error.
      if (spent) yield { type: 'start', usage: spent };
      throw toGatewayError(error, options.headers);
    } finally {
      events?.cancel().catch(() => undefined);
    }
  }

  return defineProvider({
    name: 'ai-sdk',
    ...factsFrom(options, {
      webSearch: false,
      toolSearch: false,
      showsSchema: true,
      keepsThinking: (block) => block.type === 'thinking' && (fixed?.owns ?? isNote)(block.signature),
    }),
    describe: () => ({ learnt: cures.learnt() }),
    stream: (request, context) => cures.run({ request, context, settings: undefined }, send),
  });
}
