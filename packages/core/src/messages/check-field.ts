import * as v from 'valibot';
import { GatewayError } from '../spec/errors.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import { isRecord } from '../spec/values.ts';

// `v.object` ignores the keys that it does not list, so a new field never causes a refusal.
export const text = v.nullish(v.string());
export const flag = v.nullish(v.boolean());
export const record = v.custom<Record<string, unknown>>(isRecord, 'expected an object');
export const typed = v.object({ type: v.string() });
export const textBlock = v.object({ type: v.literal('text'), text: v.string() });

export const stringOrList = (item: v.GenericSchema): v.GenericSchema => {
  const list = v.array(item, 'expected a string or an array of blocks');
  const string = v.string();
  return v.lazy((input) => (typeof input === 'string' ? string : list));
};
const byType = (schemas: Record<string, v.GenericSchema>): v.GenericSchema => {
  const known = new Map<unknown, v.GenericSchema>(Object.entries(schemas));
  return v.lazy((input) => (isRecord(input) && known.get(input.type)) || typed);
};

export const content: v.GenericSchema = stringOrList(v.lazy(() => block));
const source = byType({
  base64: v.object({ media_type: v.string(), data: v.string() }),
  text: v.object({ data: v.string() }),
  url: v.object({ url: v.string() }),
  content: v.object({ content }),
});
const block: v.GenericSchema = byType({
  text: textBlock,
  image: v.object({ source }),
  document: v.object({ source, title: text, context: text }),
  tool_use: v.object({ id: v.string(), name: v.string(), input: record }),
  tool_result: v.object({ tool_use_id: v.string(), content: v.nullish(content), is_error: flag }),
  tool_reference: v.object({ tool_name: v.string() }),
  thinking: v.object({ thinking: v.string(), signature: text }),
  redacted_thinking: v.object({ data: v.string() }),
  compaction: v.object({
    content: text,
    encrypted_content: text,
    signature: text,
    tool_changes: v.nullish(v.array(typed)),
  }),
});

// The outline is the least that a middleware needs in order to walk a request. It allows any role and has no limit, so
// a request on its way to Anthropic is never refused for something that Anthropic may know and we do not.
const outline = v.object({
  messages: v.array(
    v.object({ role: v.string(), content: v.optional(content) }),
    'expected an array of messages',
  ),
  system: v.nullish(content),
  tools: v.nullish(v.array(record)),
});

// Valibot's own wording quotes the value, which may be prompt text.
const CONFIG: v.Config<v.BaseIssue<unknown>> = {
  abortEarly: true,
  message: (issue) => {
    if (issue.received === 'undefined') return 'this field is required';
    if (issue.type.endsWith('_length')) return `expected a length ${issue.expected}`;
    return issue.expected ? `expected ${issue.expected}` : `expected a valid ${issue.type}`;
  },
};

/** Checks a field of a request, at `path`. A wrong one is a 400 that names it. */
export function checkField<T extends v.GenericSchema>(
  path: string,
  schema: T,
  value: unknown,
): v.InferOutput<T> {
  const result = v.safeParse(schema, value, CONFIG);
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new GatewayError(400, `${[path, v.getDotPath(issue)].filter(Boolean).join('.')}: ${issue.message}`);
}

/** Checks only the shape of the prompt. */
export function checkOutline(request: MessagesRequest): void {
  checkField('', outline, request);
}
