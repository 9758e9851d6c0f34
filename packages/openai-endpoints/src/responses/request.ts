import { checkField, pacedMap, type Wire } from '@turnout/core/kit';
import * as v from 'valibot';
import { contentOf } from '../request/content.ts';
import {
  COMMON_FIELDS,
  count,
  effort,
  NO_LOGPROBS,
  NO_MODERATION,
  NO_STORE,
  record,
  records,
  refuseFields,
  text,
} from '../request/fields.ts';
import { History } from '../request/history.ts';
import { type Asked, schemaIn } from '../request/to-messages.ts';
import { Toolbox } from '../request/toolbox.ts';
import { type Input, readItem } from './items.ts';

const REFUSED = {
  previous_response_id: NO_STORE,
  conversation: NO_STORE,
  background: 'the gateway stores no responses, so it cannot run one in the background.',
  prompt: 'the gateway stores no prompts. Send the text in instructions.',
  top_logprobs: NO_LOGPROBS,
  moderation: NO_MODERATION,
  image: 'the gateway makes no images.',
};

const string = v.string();
const items = v.pipe(records, v.minLength(1));
const bodySchema = v.object({
  ...COMMON_FIELDS,
  input: v.lazy((input) => (typeof input === 'string' ? string : items)),
  instructions: text,
  include: v.nullish(v.array(v.pipe(string, v.notValue('message.output_text.logprobs', NO_LOGPROBS)))),
  max_output_tokens: count,
  max_tool_calls: count,
  metadata: v.nullish(record),
  reasoning: v.nullish(v.object({ effort, summary: text })),
  text: v.nullish(v.object({ format: v.nullish(record) })),
  truncation: v.nullish(v.picklist(['auto', 'disabled'])),
  context_management: v.nullish(
    v.array(v.object({ type: v.literal('compaction'), compact_threshold: count })),
  ),
});

export type ResponsesFields = v.InferOutput<typeof bodySchema>;

export interface ResponsesAsked extends Asked, Input {
  fields: ResponsesFields;
}

function reasoningOf({ reasoning, include }: ResponsesFields): Asked['reasoning'] {
  if (reasoning?.summary && reasoning.summary !== 'none') return 'text';
  return include?.includes('reasoning.encrypted_content') ? 'saved' : undefined;
}

/** Reads the body of `POST /v1/responses`. */
export async function readResponses(body: Wire): Promise<ResponsesAsked> {
  refuseFields(body, REFUSED);
  const fields = checkField('', bodySchema, body);
  const input: Input = { history: new History(), toolbox: new Toolbox(), effort: fields.reasoning?.effort };
  input.toolbox.add(fields.tools, 'tools');
  input.history.instruct(contentOf(fields.instructions, 'instructions'));
  if (typeof fields.input === 'string') input.history.user(contentOf(fields.input, 'input'));
  else await pacedMap(fields.input, (item, at) => readItem(item, `input.${at}`, input));

  const { webSearch } = input.toolbox;
  if (webSearch && fields.max_tool_calls) webSearch.tool.max_uses = fields.max_tool_calls;
  const [managed] = fields.context_management ?? [];
  const compacts = managed !== undefined || fields.truncation === 'auto';
  return {
    ...input,
    fields: input.summarises ? { ...fields, tool_choice: 'none' } : fields,
    maxTokens: fields.max_output_tokens,
    reasoning: reasoningOf(fields),
    schema: input.summarises ? undefined : schemaIn(fields.text?.format, 'text.format'),
    compaction: compacts ? { threshold: managed?.compact_threshold } : undefined,
  };
}
