import { isRecord, lenient, schemas, type Wire } from '@turnout/core/kit';
import * as v from 'valibot';
import { refusal } from '../errors.ts';

export const text = v.nullish(v.string());
export const flag = v.nullish(v.boolean());
export const record = v.custom<Wire>(isRecord, 'expected an object');
export const records = v.array(record, 'expected an array');
export const count = v.nullish(v.pipe(v.number(), v.integer('expected a whole number'), v.minValue(1)));
/** Codex sends `disabled` for its level "persistent", which names no depth of reasoning. So the model's default holds. */
export const effort = v.nullish(
  v.pipe(
    v.unknown(),
    v.transform((level) => (level === 'disabled' ? undefined : level)),
    v.optional(schemas.effort),
  ),
);

/** The fields that both endpoints spell alike. */
export const COMMON_FIELDS = {
  model: v.string(),
  stream: flag,
  temperature: v.nullish(v.pipe(v.number(), v.minValue(0), v.maxValue(2))),
  top_p: v.nullish(v.pipe(v.number(), v.minValue(0), v.maxValue(1))),
  tools: v.nullish(records),
  tool_choice: v.nullish(v.union([v.picklist(['auto', 'none', 'required']), record])),
  parallel_tool_calls: flag,
  prompt_cache_key: text,
  /** Anthropic's own field. It says where a prompt may go, so it must not be lost. */
  inference_geo: text,
};

export type CommonFields = v.InferOutput<v.ObjectSchema<typeof COMMON_FIELDS, undefined>>;

export const NO_STORE = 'the gateway stores no responses. Send the whole history in input.';
export const NO_LOGPROBS = 'the gateway cannot give log probabilities.';
export const NO_MODERATION = 'the gateway does not moderate.';

/** Refuses each of these fields, unless its value asks for nothing: null, false, 0 or empty. */
export function refuseFields(body: Wire, reasons: Readonly<Record<string, string>>): void {
  for (const [field, reason] of Object.entries(reasons)) {
    const value = body[field];
    if (Array.isArray(value) ? value.length > 0 : value) throw refusal(field, reason);
  }
}

/** Chat nests the fields of a tool, a choice or a format under the name of its type. Responses has them beside it. */
export function unnested(value: Wire): Wire {
  const nested = value[lenient.string(value.type)];
  return isRecord(nested) ? { ...nested, type: value.type } : value;
}

/** A type as an error may quote it. */
export const quoted = (type: unknown): string => JSON.stringify(lenient.string(type).slice(0, 64));
