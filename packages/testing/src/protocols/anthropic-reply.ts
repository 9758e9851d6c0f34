import { type Answer, type Json, pieces, type Rendered } from './protocol.ts';

/** A content block, the fields that are still empty at its start, and the deltas that fill them. */
interface Block {
  whole: Json;
  empty?: Json;
  deltas?: Json[];
}

function thinkingBlock(thinking: string, signature: string): Block {
  return {
    whole: { type: 'thinking', thinking, signature },
    empty: { thinking: '', signature: '' },
    deltas: [
      ...pieces(thinking).map((piece) => ({ type: 'thinking_delta', thinking: piece })),
      { type: 'signature_delta', signature },
    ],
  };
}

function callBlock(type: string, id: string, name: string, input: unknown = {}): Block {
  return {
    whole: { type, id, name, input },
    empty: { input: {} },
    deltas: pieces(JSON.stringify(input)).map((partial_json) => ({ type: 'input_json_delta', partial_json })),
  };
}

function searchBlocks(id: string, { query, sources }: NonNullable<Answer['search']>): Block[] {
  const content = sources.map(({ url, title = url }) => ({
    type: 'web_search_result',
    url,
    title,
    encrypted_content: btoa(encodeURI(url)),
    page_age: null,
  }));
  return [
    callBlock('server_tool_use', id, 'web_search', { query }),
    { whole: { type: 'web_search_tool_result', tool_use_id: id, content } },
  ];
}

function textBlock({ text, search }: Answer): Block {
  const citations = search?.sources.slice(0, 1).map(({ url, title = url }) => ({
    type: 'web_search_result_location',
    url,
    title,
    cited_text: text,
    encrypted_index: btoa('0'),
  }));
  return {
    whole: { type: 'text', text, citations },
    empty: { text: '', citations: citations && [] },
    deltas: [
      ...(citations ?? []).map((citation) => ({ type: 'citations_delta', citation })),
      ...pieces(text).map((piece) => ({ type: 'text_delta', text: piece })),
    ],
  };
}

export function renderMessage(answer: Answer): Rendered {
  const { thinking, search, toolCalls, usage, stop = 'end_turn' } = answer;
  const blocks = [
    ...(thinking === undefined ? [] : [thinkingBlock(thinking, answer.sign(thinking))]),
    ...(search ? searchBlocks(`srvtoolu_${answer.id}`, search) : []),
    ...(answer.text ? [textBlock(answer)] : []),
    ...toolCalls.map(({ id, name, input }, index) =>
      callBlock('tool_use', id ?? `toolu_${answer.id}${index}`, name, input),
    ),
  ];
  const delta = {
    stop_reason: stop === 'end_turn' && toolCalls.length > 0 ? 'tool_use' : stop,
    stop_sequence: null,
  };
  const message = {
    id: `msg_${answer.id}`,
    type: 'message',
    role: 'assistant',
    model: answer.request.model,
    content: [],
    stop_reason: null,
    stop_sequence: null,
    usage: usage && { ...usage, output_tokens: 1 },
  };
  return {
    events: [
      { type: 'message_start', message },
      { type: 'ping' },
      ...blocks.flatMap(({ whole, empty, deltas = [] }, index) => [
        { type: 'content_block_start', index, content_block: { ...whole, ...empty } },
        ...deltas.map((piece) => ({ type: 'content_block_delta', index, delta: piece })),
        { type: 'content_block_stop', index },
      ]),
    ],
    closing: [
      { type: 'message_delta', delta, usage: usage && { output_tokens: usage.output_tokens } },
      { type: 'message_stop' },
    ],
    whole: { ...message, ...delta, content: blocks.map((block) => block.whole), usage },
  };
}
