import type { TextPart } from '../spec/parts.ts';
import { isRecord } from '../spec/values.ts';
import { providerFault } from './plugin-faults.ts';

const isOptionalText = (value: unknown): boolean => value === undefined || typeof value === 'string';

/** The shape that a wrong part should have had. This runs on every token, so it uses no schema. */
function expectedShape(part: unknown): string | undefined {
  const fields = isRecord(part) ? part : {};
  if (fields.deltas !== undefined && !Array.isArray(fields.deltas)) return 'its deltas as an array';
  switch (fields.type) {
    case 'text':
      return typeof fields.text === 'string' &&
        (fields.citations === undefined || Array.isArray(fields.citations))
        ? undefined
        : "{ type: 'text', text: string, citations?: object[] }";
    case 'thinking':
      return isOptionalText(fields.text) && isOptionalText(fields.signature) && !('thinking' in fields)
        ? undefined
        : "{ type: 'thinking', text?: string, signature?: string }";
    case 'tool_call':
      return typeof fields.id === 'string' &&
        isOptionalText(fields.name) &&
        isOptionalText(fields.arguments) &&
        !('input' in fields || 'args' in fields)
        ? undefined
        : "{ type: 'tool_call', id: string, name?: string, arguments?: string }, with the arguments as JSON text";
    case 'block':
      return isRecord(fields.block) && typeof fields.block.type === 'string'
        ? undefined
        : "{ type: 'block', block: { type: string }, deltas?: object[] }";
    case 'finish':
      return typeof fields.reason === 'string' &&
        !['stop', 'length', 'tool_calls', ''].includes(fields.reason)
        ? undefined
        : "{ type: 'finish', reason }, with one of Anthropic's stop reasons: end_turn, tool_use, max_tokens, refusal";
    case 'start':
      return undefined;
    default:
      return 'an object whose type is start, text, thinking, tool_call, block or finish';
  }
}

export function checkPart(owner: string, part: unknown, fault = providerFault): void {
  const shape = expectedShape(part);
  if (shape) throw fault(owner, `yielded a wrong part. Yield ${shape}`);
}

export function isEmptyText({ text, citations, deltas, fields }: TextPart): boolean {
  return text === '' && !citations && !deltas && !fields;
}
