import { lenient } from '../helpers/lenient.ts';
import type { Signatures } from '../history/signatures.ts';
import { CallArguments } from '../messages/call-arguments.ts';
import { GatewayError } from '../spec/errors.ts';
import { LIMITS } from '../spec/limits.ts';
import type { BlockPart, ContentPart } from '../spec/parts.ts';
import { isRecord } from '../spec/values.ts';

export type Typed = BlockPart['block'];

export interface BlockRules {
  signatures: Pick<Signatures, 'seal'>;
  /** Whether the host may send a call's arguments again. Anthropic never does, so none of its fragments is held back. */
  mayRestate: boolean;
}

/** One content block of the upstream, on its way to becoming parts. */
export interface OpenBlock {
  /** Set for text and thinking blocks, whose out-of-order events can be repaired. */
  prose?: 'text' | 'thinking';
  /** Whether it is a call whose arguments stop short of whole JSON. */
  isCut?(): boolean;
  start?: ContentPart;
  delta(delta: Typed): ContentPart | undefined;
  stop(): ContentPart | undefined;
  /** The part to emit only if another block follows, which proves that this one was not cut off. */
  whole?(): ContentPart | undefined;
}

export function malformed(what: string): GatewayError {
  return new GatewayError(502, `The upstream sent ${what}.`);
}

export function typed(value: unknown): Typed {
  if (isRecord(value) && typeof value.type === 'string') return value as Typed;
  throw malformed('an event, block or delta with no type');
}

function textIn(value: unknown): string {
  if (typeof value === 'string') return value;
  throw malformed('a block or delta that lacks its text');
}

function extra(fields: Record<string, unknown>): { fields?: Record<string, unknown> } {
  return Object.keys(fields).length > 0 ? { fields } : {};
}

function textBlock({ type: _, text, citations, ...fields }: Typed, id: string): OpenBlock {
  const base = { type: 'text', id, text: '', ...extra(fields) } as const;
  const cited = Array.isArray(citations) && citations.length > 0;
  return {
    prose: 'text',
    start: { ...base, text: textIn(text ?? ''), ...(cited && { citations }) },
    delta(delta) {
      if (delta.type === 'text_delta') return { ...base, text: textIn(delta.text) };
      if (delta.type === 'citations_delta' && isRecord(delta.citation)) {
        return { ...base, citations: [delta.citation] };
      }
      return { ...base, ...unknownDelta(delta) };
    },
    stop: () => undefined,
  };
}

function thinkingBlock(block: Typed, id: string, signatures: Pick<Signatures, 'seal'>): OpenBlock {
  const { type: _, thinking, signature: first, ...fields } = block;
  const base = { type: 'thinking', id, ...extra(fields) } as const;
  let signature = textIn(first ?? '');
  return {
    prose: 'thinking',
    start: thinking ? { ...base, text: textIn(thinking) } : undefined,
    delta(delta) {
      if (delta.type === 'signature_delta') return void (signature = textIn(delta.signature));
      if (delta.type !== 'thinking_delta') return { ...base, ...unknownDelta(delta) };
      const text = textIn(delta.thinking);
      if (Object.keys(delta).length === 2) return { ...base, text };
      return { ...base, text, deltas: [{ ...delta, thinking: '' }] };
    },
    // Unsigned thinking gets a signature of ours too, since the host may want it back on the next turn.
    stop: () => ({ ...base, signature: signatures.seal(signature) }),
  };
}

function toolBlock(
  { type: _type, id: _id, name, input, ...fields }: Typed,
  id: string,
  mayRestate: boolean,
): OpenBlock {
  const base = { type: 'tool_call', id } as const;
  const fragments = mayRestate ? new CallArguments() : undefined;
  let empty = true;
  let json = '';
  const given = (): ContentPart | undefined => {
    if (!empty) return undefined;
    empty = false;
    return { ...base, arguments: JSON.stringify(input ?? {}) };
  };
  const pass = (text: string): ContentPart => {
    json += text;
    empty &&= text.trim() === '';
    return { ...base, arguments: text };
  };
  return {
    start: { ...base, name: textIn(name), ...extra(fields) },
    delta(delta) {
      if (delta.type !== 'input_json_delta') return { ...base, ...unknownDelta(delta) };
      const fragment = textIn(delta.partial_json);
      return pass(fragments?.add(fragment) ?? fragment);
    },
    stop() {
      if (fragments?.holds) return pass(fragments.release());
      return JSON.stringify(input ?? {}) === '{}' ? undefined : given();
    },
    whole: given,
    isCut: () => json.trim() !== '' && lenient.json(json) === undefined,
  };
}

/** Clients append these to the text or the input of their block, and fail on a block of another type. */
const KNOWN_DELTAS = new Set([
  'text_delta',
  'thinking_delta',
  'signature_delta',
  'citations_delta',
  'input_json_delta',
]);

function unknownDelta(delta: Typed): { deltas: Typed[] } {
  if (KNOWN_DELTAS.has(delta.type)) throw malformed(`a ${delta.type} that does not fit its block`);
  return { deltas: [delta] };
}

/** A block of any other type. It becomes one part, so its deltas are collected until it ends. */
function otherBlock(block: Typed): OpenBlock {
  const deltas: Typed[] = [];
  let size = 0;
  return {
    delta(delta) {
      size += JSON.stringify(delta).length;
      if (size > LIMITS.replyBytes) throw malformed(`a block larger than ${LIMITS.replyBytes >> 20} MB`);
      deltas.push(delta);
      return undefined;
    },
    stop: () => ({ type: 'block', block, deltas }),
  };
}

/** `id` is unique in the reply. */
export function openBlock(block: Typed, id: string, { signatures, mayRestate }: BlockRules): OpenBlock {
  switch (block.type) {
    case 'text':
      return textBlock(block, id);
    case 'thinking':
      return thinkingBlock(block, id, signatures);
    case 'tool_use':
      return toolBlock(block, id, mayRestate);
    case 'redacted_thinking':
      return otherBlock({ ...block, data: signatures.seal(textIn(block.data)) });
    default:
      return otherBlock(block);
  }
}
