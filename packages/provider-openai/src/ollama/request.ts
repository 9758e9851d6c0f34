import { defined, isRecord, leaveOut, lenient, type Senses, type Wire } from '@turnout/core/kit';
import { effortIn } from '../shared/sent-effort.ts';

/**
 * Without these fields, Ollama silently drops the oldest messages of a long prompt, and shifts the context while it
 * writes.
 */
export const UNCUT = { truncate: false, shift: false };

/** The fields of a Chat body that Ollama takes among its `options`, under the same name. */
const SAMPLING = ['temperature', 'top_p', 'top_k', 'seed', 'frequency_penalty', 'presence_penalty'];
/** Fields of the native API, which an operator can set with the provider's `body`. */
const NATIVE = ['keep_alive', 'think', 'format', 'truncate', 'shift'];

const pick = (body: Wire, fields: readonly string[]): Wire =>
  defined(Object.fromEntries(fields.map((field) => [field, body[field]])));

/** A native message has one text, and its images beside it as base64. */
function contentOf(content: unknown, senses: Senses): { content: string; images?: string[] } {
  if (!Array.isArray(content)) return { content: lenient.string(content) };
  const texts: string[] = [];
  const images: string[] = [];
  for (const part of lenient.records(content)) {
    const url = lenient.string(lenient.record(part.image_url).url);
    if (part.type === 'text') texts.push(lenient.string(part.text));
    else if (url.startsWith('data:')) images.push(url.slice(url.indexOf(',') + 1));
    else if (url) texts.push(leaveOut('image', `this model cannot fetch ${url}`, senses));
    else if (part.type === 'file') texts.push(leaveOut('pdf', 'this model cannot read PDF files', senses));
  }
  return { content: texts.join('\n\n'), images: images.length > 0 ? images : undefined };
}

function toMessages(messages: readonly Wire[], senses: Senses): Wire[] {
  // Templates label a result with the name of its tool, which a Chat message does not repeat.
  const toolNames = new Map<unknown, unknown>();
  return messages.map((message) => {
    const calls = lenient.records(message.tool_calls).map(({ id, function: call }) => {
      const { name, arguments: json } = lenient.record(call);
      toolNames.set(id, name);
      return { id, function: { name, arguments: lenient.record(lenient.json(lenient.string(json))) } };
    });
    return {
      role: message.role,
      ...contentOf(message.content, senses),
      thinking: message.reasoning || message.reasoning_content || undefined,
      tool_calls: calls.length > 0 ? calls : undefined,
      tool_call_id: message.tool_call_id,
      tool_name: message.role === 'tool' ? toolNames.get(message.tool_call_id) : undefined,
    };
  });
}

/** Ollama has no `tool_choice`. It can only be shown the tools that the choice allows. */
function toolsOf({ tools, tool_choice: choice }: Wire): unknown {
  if (choice === 'none') return undefined;
  if (!isRecord(choice)) return tools;
  const { name } = lenient.record(choice.function);
  return lenient.records(tools).filter((tool) => lenient.record(tool.function).name === name);
}

function formatOf({ type, json_schema }: Wire): unknown {
  return type === 'json_object' ? 'json' : lenient.record(json_schema).schema;
}

function thinkOf(body: Wire): unknown {
  const effort = effortIn(body);
  return effort === 'none' ? false : effort;
}

/** A Chat Completions body as one of Ollama's `/api/chat`. */
export function toNativeBody(body: Wire, senses: Senses): Wire {
  return {
    model: body.model,
    messages: toMessages(lenient.records(body.messages), senses),
    tools: toolsOf(body),
    format: formatOf(lenient.record(body.response_format)),
    think: thinkOf(body),
    options: {
      ...pick(body, SAMPLING),
      stop: body.stop ? [body.stop].flat() : undefined,
      num_predict: body.max_tokens ?? body.max_completion_tokens,
      ...lenient.record(body.options),
    },
    stream: true,
    ...UNCUT,
    ...pick(body, NATIVE),
  };
}
