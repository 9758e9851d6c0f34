// Reads the replies of the OpenAI endpoints as the outcome that a Messages client would see, and checks their form.
import assert from 'node:assert/strict';

export interface Outcome {
  content?: { type: string; text?: string }[];
  error?: { type: string; message: string };
}

interface Response extends Pick<Outcome, 'error'> {
  output: { type: string; content?: { text: string }[] }[];
}

interface ResponseEvent extends Pick<Outcome, 'error'> {
  type: string;
  sequence_number: number;
  delta?: string;
  item?: object;
  response: Response;
}

interface ChatMessage {
  content?: string | null;
  reasoning_content?: string;
  tool_calls?: { id?: string }[];
}

interface Completion extends Pick<Outcome, 'error'> {
  choices: [{ message: ChatMessage; delta: ChatMessage; finish_reason: string | null }];
}

const BLOCK_TYPES: Record<string, string> = {
  message: 'text',
  reasoning: 'thinking',
  function_call: 'tool_use',
};

const dataOf = (stream: string): string[] =>
  stream.split('\n').flatMap((line) => (line.startsWith('data: ') ? line.slice(6) : []));

function ofResponse({ output, error }: Response): Outcome {
  if (error) return { error };
  return {
    content: output.map(({ type, content }) => ({
      type: BLOCK_TYPES[type] ?? type,
      text: content?.[0]?.text,
    })),
  };
}

export function readResponse(body: string, isStream: boolean): Outcome {
  if (!isStream) return ofResponse(JSON.parse(body) as Response);
  const events = dataOf(body).flatMap((data) =>
    data === '[DONE]' ? [] : (JSON.parse(data) as ResponseEvent),
  );
  const all = (type: string): ResponseEvent[] => events.filter((event) => event.type === `response.${type}`);
  const last = events.at(-1) as ResponseEvent;
  events.forEach((event, index) => assert.equal(event.sequence_number, index));
  assert.equal(events[0]?.type, 'response.created');
  assert.deepEqual(['completed', 'incomplete', 'failed'].flatMap(all), [last], 'a stream has one ending');
  if (last.type === 'response.failed') {
    return { error: events.at(-2)?.error ?? assert.fail('no error event') };
  }

  const done = all('output_item.done').map(({ item }) => item);
  assert.deepEqual(done, last.response.output);
  const outcome = ofResponse(last.response);
  const deltas = all('output_text.delta').map(({ delta }) => delta);
  assert.equal(deltas.join(''), outcome.content?.map(({ text }) => text).join(''));
  return outcome;
}

function ofMessages(pieces: ChatMessage[]): Outcome {
  const calls = pieces.flatMap(({ tool_calls }) => tool_calls ?? []).filter(({ id }) => id);
  return {
    content: [
      ...(pieces.some(({ reasoning_content }) => reasoning_content) ? [{ type: 'thinking' }] : []),
      { type: 'text', text: pieces.map(({ content }) => content).join('') },
      ...calls.map(() => ({ type: 'tool_use' })),
    ],
  };
}

export function readCompletion(body: string, isStream: boolean): Outcome {
  if (!isStream) {
    const { error, choices } = JSON.parse(body) as Completion;
    return error ? { error } : ofMessages([choices[0].message]);
  }
  const data = dataOf(body);
  const isDone = data.at(-1) === '[DONE]';
  const chunks = data.slice(0, -1).map((text) => (JSON.parse(text) as Completion).choices[0]);
  assert.equal(chunks.filter(({ finish_reason }) => finish_reason).length, isDone ? 1 : 0);
  if (isDone) return ofMessages(chunks.map(({ delta }) => delta));
  return { error: (JSON.parse(data.at(-1) ?? '') as Completion).error ?? assert.fail('a stream just ended') };
}
