import { blocksOf, type Message, type MessagesRequest, type Part } from '@turnout/core';
import { isRecord, lenient, newId, systemReminder } from '@turnout/core/kit';
import type { Fault, Terms } from './terms.ts';

/** The request that is made after a faulty answer, and how its parts are read. */
export interface SecondTry {
  request: MessagesRequest;
  /** The tool whose input the model is asked to write as its answer. */
  inputOf?: string;
}

const NO_TOOLS = { type: 'none' } as const;

/** The history with a note in the user's last turn, which comes before any prefill. */
function withNote(messages: readonly Message[], note: string): Message[] {
  const at = messages.findLastIndex(({ role }) => role === 'user');
  const text = systemReminder(note);
  return messages.map((message, index) =>
    index === at ? { ...message, content: [...blocksOf(message.content), { type: 'text', text }] } : message,
  );
}

/**
 * Builds the retry, which tells the model its fault. Where possible it asks for an output format with no tools, since a
 * host that cannot force a tool call, or enforce a format beside tools, can still enforce that.
 */
export function secondTry(request: MessagesRequest, terms: Terms, fault: Fault): SecondTry {
  const told = (advice: string): MessagesRequest => {
    const note = ['Your first answer was rejected.', fault.summary, fault.detail, advice]
      .filter(Boolean)
      .join(' ');
    return { ...request, messages: withNote(request.messages, note) };
  };
  if (fault.kind === 'format') {
    const asked = told('Answer with only the JSON.');
    return { request: terms.mayCall ? { ...asked, tool_choice: NO_TOOLS } : asked };
  }
  const [tool, ...others] = (request.tools ?? []).filter(({ name }) => (terms.named ?? name) === name);
  if (fault.kind !== 'no-call' || others.length > 0 || !isRecord(tool?.input_schema) || terms.prefill) {
    return { request: told('Answer again.') };
  }
  const format = { type: 'json_schema', schema: tool.input_schema };
  const about = tool.description ? ` The tool: ${tool.description}` : '';
  const asked = told(`Write only the input of that call, as JSON.${about}`);
  const output_config = { ...request.output_config, format };
  return { request: { ...asked, output_config, tool_choice: NO_TOOLS }, inputOf: tool.name };
}

/** The parts of an answer whose text is a tool's input, as a call of that tool. Any other answer stays as it is. */
export async function* asCall(parts: AsyncIterable<Part>, name: string): AsyncGenerator<Part> {
  let json = '';
  for await (const part of parts) {
    if (part.type === 'text') json += part.text;
    else if (part.type !== 'finish') yield part;
    else {
      const isInput = part.reason === 'end_turn' && isRecord(lenient.json(json));
      const id = newId('toolu');
      yield isInput ? { type: 'tool_call', id, name, arguments: json } : { type: 'text', text: json };
      yield part;
    }
  }
}
