import { type Answer, type Json, pieces, promptTotal, type Rendered } from './protocol.ts';

/** An output item: its first form, the events that fill it, and its last form. */
interface Item {
  added: Json;
  events: Json[];
  done: Json;
}

function reasoningItem(answer: Answer, text: string): Item {
  const added = { id: `rs_${answer.id}`, type: 'reasoning', summary: [] };
  const part = { type: 'summary_text', text };
  const events = [
    { type: 'reasoning_summary_part.added', part: { ...part, text: '' } },
    ...pieces(text).map((delta) => ({ type: 'reasoning_summary_text.delta', delta })),
    { type: 'reasoning_summary_text.done', text },
    { type: 'reasoning_summary_part.done', part },
  ];
  return {
    added,
    events: text ? events.map((event) => ({ ...event, summary_index: 0 })) : [],
    done: { ...added, summary: text ? [part] : [], encrypted_content: answer.sign(added.id) },
  };
}

function searchItem(id: string, { query, sources }: NonNullable<Answer['search']>): Item {
  const added = { id, type: 'web_search_call', status: 'in_progress' };
  const action = { type: 'search', query, sources: sources.map(({ url }) => ({ type: 'url', url })) };
  return {
    added,
    events: ['in_progress', 'searching', 'completed'].map((step) => ({ type: `web_search_call.${step}` })),
    done: { ...added, status: 'completed', action },
  };
}

function messageItem(id: string, { text, phase, search }: Answer): Item {
  const added = { id, type: 'message', role: 'assistant', status: 'in_progress', phase, content: [] };
  const annotations = (search?.sources ?? []).slice(0, 1).map(({ url, title = url }) => ({
    type: 'url_citation',
    url,
    title,
    start_index: 0,
    end_index: text.length,
  }));
  const part = { type: 'output_text', text, annotations };
  const events = [
    { type: 'content_part.added', part: { ...part, text: '', annotations: [] } },
    ...pieces(text).map((delta) => ({ type: 'output_text.delta', delta })),
    ...annotations.map((annotation) => ({
      type: 'output_text.annotation.added',
      annotation_index: 0,
      annotation,
    })),
    { type: 'output_text.done', text },
    { type: 'content_part.done', part },
  ];
  return {
    added,
    events: events.map((event) => ({ ...event, content_index: 0 })),
    done: { ...added, status: 'completed', content: [part] },
  };
}

function callItem(id: string, callId: string, name: string, input: unknown): Item {
  const json = JSON.stringify(input ?? {});
  const added = { id, type: 'function_call', status: 'in_progress', call_id: callId, name, arguments: '' };
  return {
    added,
    events: [
      ...pieces(json).map((delta) => ({ type: 'function_call_arguments.delta', delta })),
      { type: 'function_call_arguments.done', arguments: json },
    ],
    done: { ...added, status: 'completed', arguments: json },
  };
}

function itemsOf(answer: Answer): Item[] {
  const { thinking, search, text, toolCalls } = answer;
  const tail = thinking === undefined ? answer.id : `after_rs_${answer.id}`;
  return [
    ...(thinking === undefined ? [] : [reasoningItem(answer, thinking)]),
    ...(search ? [searchItem(`ws_0_${tail}`, search)] : []),
    ...(text ? [messageItem(`msg_0_${tail}`, answer)] : []),
    ...toolCalls.map(({ id, name, input }, index) =>
      callItem(`fc_${index}_${tail}`, id ?? `call_${answer.id}${index}`, name, input),
    ),
  ];
}

export function renderResponse(answer: Answer): Rendered {
  const { usage, stop = 'end_turn' } = answer;
  const items = itemsOf(answer);
  const reason = { end_turn: undefined, max_tokens: 'max_output_tokens', refusal: 'content_filter' }[stop];
  const begun = {
    id: `resp_${answer.id}`,
    object: 'response',
    created_at: 0,
    model: answer.request.model,
    status: 'in_progress',
    output: [],
  };
  const whole = {
    ...begun,
    status: reason ? 'incomplete' : 'completed',
    incomplete_details: reason ? { reason } : null,
    output: items.map((item) => item.done),
    usage: usage && {
      input_tokens: promptTotal(usage),
      input_tokens_details: {
        cached_tokens: usage.cache_read_input_tokens,
        cache_write_tokens: usage.cache_creation_input_tokens,
      },
      output_tokens: usage.output_tokens,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: promptTotal(usage) + usage.output_tokens,
    },
  };
  const events = [
    { type: 'created', response: begun },
    { type: 'in_progress', response: begun },
    ...items.flatMap(({ added, events, done }, output_index): Json[] => [
      { type: 'output_item.added', output_index, item: added },
      ...events.map((event) => ({ ...event, output_index, item_id: added.id })),
      { type: 'output_item.done', output_index, item: done },
    ]),
    { type: whole.status, response: whole },
  ].map((event, sequence_number) => ({ ...event, type: `response.${String(event.type)}`, sequence_number }));
  return { events: events.slice(0, -1), closing: events.slice(-1), whole };
}
