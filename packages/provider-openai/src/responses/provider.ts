import {
  defineProvider,
  GatewayError,
  type ModelFacts,
  type Part,
  type Provider,
  type ProviderContext,
  signatures,
} from '@turnout/core';
import {
  commonRemedies,
  type Draft,
  factsFrom,
  lenient,
  type Remedy,
  remedies,
  schemas,
  type UpstreamClient,
} from '@turnout/core/kit';
import * as v from 'valibot';
import { traitsOf } from '../shared/models.ts';
import { strictSchemaIn } from '../shared/output-format.ts';
import { reportEffort } from '../shared/sent-effort.ts';
import { OPTIONAL_FIELDS, type ResponsesOptions } from './options.ts';
import { type ResponsesSettings, responsesRemedies } from './remedies.ts';
import { ReplyReader } from './reply.ts';
import { type Dialect, translate } from './request.ts';

/** One kind of host of the Responses protocol. */
export interface Host extends Pick<Dialect, 'refuses' | 'allowedTools' | 'nativeFormat'> {
  /** The name of the plugin, and with the URL the origin of its signatures. */
  name: string;
  url: string;
  upstream: UpstreamClient;
  /** The host's name, if it is known. */
  preset?: string;
  facts: (id: string) => ModelFacts | undefined;
  /** Whether the host searches the deferred tools itself, for the models that can. */
  searchesTools: boolean;
  /** The headers of one call, beside the key. */
  headers?(context: ProviderContext): Promise<Record<string, string>>;
  remedies?: readonly Remedy[];
}

export const responsesEntries = {
  ...schemas.provider,
  systemAs: v.optional(v.picklist(['instructions', 'developer'])),
  reasoningSummary: v.optional(
    v.union(
      [v.picklist(['auto', 'concise', 'detailed']), v.literal(false)],
      'expected auto, concise, detailed or false',
    ),
  ),
  toolSearch: v.optional(v.boolean()),
  webSearch: v.optional(v.boolean()),
  namedToolChoice: v.optional(v.boolean()),
  refusedFields: v.optional(v.array(v.picklist(OPTIONAL_FIELDS))),
};

export function responsesProvider(host: Host, options: ResponsesOptions): Provider {
  const { name, upstream, allowedTools, nativeFormat } = host;
  const refuses = [...host.refuses, ...(options.refusedFields ?? [])];
  const sealer = signatures(name, host.url);
  const cures = remedies<ResponsesSettings>(
    [...(host.remedies ?? []), ...responsesRemedies, ...commonRemedies],
    options.body,
  );
  const settings: ResponsesSettings = { options, signatures: sealer, refuses, allowedTools, nativeFormat };

  const toolFacts = (can: boolean): ModelFacts =>
    can ? { toolChanges: true, toolSearch: host.searchesTools } : {};
  const own: ModelFacts = {
    ...toolFacts(options.toolSearch === true),
    webSearch: options.webSearch ?? true,
    showsSchema: true,
    keepsThinking: (block) => block.type === 'thinking' && sealer.open(block.signature) !== undefined,
  };
  function lookUp(id: string): ModelFacts | undefined {
    const known = host.facts(id);
    return known && { ...known, ...toolFacts(options.toolSearch ?? traitsOf(id).toolSearch) };
  }

  async function* send({ request, context, settings }: Draft<ResponsesSettings>): AsyncGenerator<Part> {
    const fresh = settings.forgets === true;
    const { body, dropped, ...reading } = translate(request, context, settings, !fresh);
    if (dropped.size > 0) context.log.debug(`${name}: not sent upstream: ${[...dropped].join(', ')}`);
    reportEffort(body, request, context);
    const reader = new ReplyReader({ ...reading, signatures: sealer, fresh });
    if (body.max_output_tokens === undefined) yield { type: 'start', uncapped: true };
    if (host.preset === 'openai') {
      yield { type: 'start', enforces: { schema: strictSchemaIn(lenient.record(body.text).format) } };
    }
    try {
      // The Codex backend can end a response in the middle of the model's turn, and expects to be asked to go on.
      do {
        const headers = await host.headers?.(context);
        for await (const event of upstream.events(reader.nextCall(body), context, { headers })) {
          for (const part of reader.read(event)) yield part;
          if (reader.state !== 'reading') break;
        }
      } while (reader.state === 'paused');
      if (reader.state === 'reading') {
        throw new GatewayError(502, "The upstream's stream ended before its answer did. Try again.");
      }
    } catch (error) {
      // The host charges for what it reported, although the reply has become an error.
      const usage = reader.spentBefore(error);
      if (usage) yield { type: 'start', usage };
      throw error;
    }
  }

  return defineProvider({
    name,
    ...factsFrom(options, own, lookUp),
    describe() {
      const learnt = cures.learnt();
      return { ...upstream.describe(), preset: host.preset, ...(learnt.length > 0 && { learnt }) };
    },
    stream: (request, context) => cures.run({ request, context, settings }, send),
  });
}
