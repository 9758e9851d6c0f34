import type { ContentBlock, Signatures } from '@turnout/core';
import { isRecord, lenient, type Wire } from '@turnout/core/kit';

/** The fields of a delta that may hold reasoning text. Some hosts fill two, so the first one wins. */
export const REASONING_FIELDS = ['reasoning_content', 'reasoning', 'reasoning_text'] as const;

/** The payload of a signature, as JSON. Saved conversations hold it: add keys, and never change one. */
export interface Memo {
  /** Where the block's text came from. `content` is Mistral's list of items. */
  field?: (typeof REASONING_FIELDS)[number] | 'content';
  /** OpenRouter's `reasoning_details`. */
  details?: Wire[];
  /** LiteLLM's `thinking_blocks`: those that are signed or redacted. */
  blocks?: Wire[];
  /** Gemini's `extra_content`, by the position of the call in its message. */
  calls?: Wire;
  /** The signature of Mistral's `thinking` item. */
  signature?: string;
}

/** The reasoning of one assistant message. */
export interface Recalled extends Memo {
  text: string;
  details: Wire[];
  blocks: Wire[];
  calls: Wire;
}

/** Adds a streamed entry of `reasoning_details`. Text and summaries come in pieces, and other entries whole. */
export function addDetail(details: Wire[], entry: Wire): void {
  const key = entry.type === 'reasoning.summary' ? 'summary' : 'text';
  const last = details.at(-1);
  if (!last || last.type !== entry.type || last.index !== entry.index || 'data' in entry) {
    details.push({ ...entry });
    return;
  }
  for (const [name, value] of Object.entries(entry)) {
    const before = last[name];
    if (name === key && typeof before === 'string' && typeof value === 'string') last[name] = before + value;
    else if (value) last[name] = value;
  }
}

/** The reasoning that these thinking blocks carry. Signatures come from the client, so their payloads are validated. */
export function recall(blocks: readonly ContentBlock[], signatures: Signatures | undefined): Recalled {
  const recalled: Recalled = { text: '', details: [], blocks: [], calls: {} };
  for (const block of blocks) {
    if (block.type !== 'thinking') continue;
    const payload = signatures?.open(block.signature);
    const memo = payload && lenient.json(payload);
    if (!isRecord(memo)) continue;
    recalled.text += block.thinking;
    recalled.field ??= [...REASONING_FIELDS, 'content' as const].find((field) => field === memo.field);
    if (Array.isArray(memo.details)) {
      for (const entry of memo.details.filter(isRecord)) addDetail(recalled.details, entry);
    }
    recalled.blocks = recalled.blocks.concat(lenient.records(memo.blocks));
    if (typeof memo.signature === 'string') recalled.signature = memo.signature;
    if (isRecord(memo.calls)) Object.assign(recalled.calls, memo.calls);
  }
  return recalled;
}

/** The `content` of an assistant message, and the fields beside it that carry its reasoning. */
export function withReasoning(content: string, recalled: Recalled, mode: string): Wire {
  const { text, field, details, blocks, signature } = recalled;
  const signed = blocks.length > 0 ? { thinking_blocks: blocks } : undefined;
  if (mode === 'always') return { content, reasoning_content: text, ...signed };
  if (mode === 'inline') return { content: text ? `<think>${text}</think>\n\n${content}` : content };
  if (signed) return { content, ...signed };
  if (details.length > 0) return { content, reasoning_details: details };
  if (!text || !field) return { content };
  if (field !== 'content') return { content, [field]: text };
  const thought = { type: 'thinking', thinking: [{ type: 'text', text }], signature };
  return { content: content ? [thought, { type: 'text', text: content }] : [thought] };
}
