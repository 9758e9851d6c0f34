import type { Effort, MessagesRequest } from '@turnout/core';
import { defined, isRecord, isThinking, type Wire, withoutBlocks } from '@turnout/core/kit';
import { refusal } from '../errors.ts';
import { type CommonFields, unnested } from './fields.ts';
import type { History, Turn } from './history.ts';
import { toolFields } from './tool-choice.ts';
import type { Toolbox } from './toolbox.ts';

/** What a client asked for, whichever endpoint it used. */
export interface Asked {
  fields: CommonFields;
  history: History;
  toolbox: Toolbox;
  maxTokens?: number | null;
  effort?: Effort | null;
  /** `text` asks to read the reasoning, and `saved` only to carry it into the next turn. */
  reasoning?: 'text' | 'saved';
  /** The JSON Schema of the answer. */
  schema?: Wire;
  stop?: string[];
  /** Set when the history is to be compacted: at `threshold` tokens, or else near the end of the window. */
  compaction?: { threshold?: number | null };
}

/** What a client asked for that only the target can settle. It is apart from `Asked`, so that a stream does not hold the history. */
export interface Wishes extends Pick<Asked, 'reasoning' | 'compaction'> {
  hasCap: boolean;
  liveSearch: boolean;
  isCodex: boolean;
}

/** The cap until a target is known, and for a model whose own is unknown. */
export const DEFAULT_MAX_TOKENS = 32_000;
const MARK = { cache_control: { type: 'ephemeral' } };

/** The schema that a `response_format` or a `text.format` asks for. */
export function schemaIn(format: Wire | null | undefined, path: string): Wire | undefined {
  if (!format || format.type === 'text') return undefined;
  if (format.type === 'json_object') return { type: 'object', additionalProperties: true };
  const { type, schema, description } = unnested(format);
  if (type !== 'json_schema' || !isRecord(schema)) {
    throw refusal(path, 'expected the type text or json_object, or json_schema with a schema');
  }
  return typeof description === 'string' ? { description, ...schema } : schema;
}

function markLast(list: object[] | null | undefined): void {
  if (list?.length) list[list.length - 1] = { ...list.at(-1), ...MARK };
}

/**
 * OpenAI caches by itself, so its clients send no marks. These mark the system prompt, the end of this prompt, and
 * the end of the last one, since Claude looks back only 20 blocks from a mark.
 */
function markForCache(system: object[], turns: readonly Turn[]): void {
  markLast(system);
  markLast(turns.at(-3)?.content);
  markLast(turns.at(-1)?.content);
}

function reasoningFields({ effort, reasoning, schema }: Asked): Partial<MessagesRequest> {
  const output = defined({ effort: effort ?? undefined, format: schema && { type: 'json_schema', schema } });
  const fields = effort || schema ? { output_config: output } : {};
  if (effort === 'none') return { ...fields, thinking: { type: 'disabled' } };
  if (!effort && reasoning !== 'text') return fields;
  const display = reasoning === 'text' ? 'summarized' : 'omitted';
  return { ...fields, thinking: { type: 'adaptive', display } };
}

/** The Messages request that routes and rules see. What depends on the model is settled for each target. */
export function toMessages(asked: Asked): MessagesRequest {
  const { fields, history, toolbox, maxTokens, stop } = asked;
  const { system } = history;
  const turns = history.turns();
  const tools = toolFields(fields, toolbox);
  markForCache(system, turns);
  // Claude's thinking is bound to the tools that it was made with, and Codex sends none when it compacts.
  const lostTools = !tools.tools && turns.some(({ content }) => content[0]?.type === 'tool_result');
  return {
    model: fields.model,
    max_tokens: maxTokens ?? DEFAULT_MAX_TOKENS,
    ...(system.length > 0 && { system }),
    ...tools,
    messages: lostTools ? withoutBlocks(turns, isThinking) : turns,
    ...reasoningFields(asked),
    ...defined({
      temperature: fields.temperature ?? undefined,
      top_p: fields.top_p ?? undefined,
      stop_sequences: stop?.length ? stop : undefined,
      inference_geo: fields.inference_geo ?? undefined,
      stream: fields.stream ?? undefined,
    }),
  };
}
