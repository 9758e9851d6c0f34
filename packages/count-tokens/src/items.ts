import type { ContentBlock, MediaSource, Tool } from '@turnout/core';
import { blocksOf, isRecord } from '@turnout/core/middleware';

export interface Media {
  kind: 'image' | 'pdf';
  source: MediaSource;
}

/** What a model reads: text, a fixed number of tokens for framing, or a file. */
export type Item = string | number | Media;

export const MESSAGE_FRAMING = 3;
const CALL_FRAMING = 3;
const TOOL_FRAMING = 7;
/** Fields of other blocks that are for the API, and that no model reads as text. */
const UNREAD_FIELD = /^(type|id|tool_use_id|cache_control|signature|encrypted_.*)$/;

export function toolItems(tool: Tool): Item[] {
  const { name, description, input_schema, input_examples, cache_control, ...settings } = tool;
  const definition = input_schema ? [input_schema, input_examples] : [settings];
  const json = definition.filter(Boolean).map((value) => JSON.stringify(value));
  return [TOOL_FRAMING, name ?? '', typeof description === 'string' ? description : '', ...json];
}

export function blockItems(block: ContentBlock, items: Item[] = []): Item[] {
  switch (block.type) {
    case 'text':
      items.push(block.text);
      break;
    case 'thinking':
      items.push(block.thinking);
      break;
    case 'redacted_thinking':
      break;
    case 'tool_use':
      items.push(CALL_FRAMING, block.name, JSON.stringify(block.input ?? {}));
      break;
    case 'tool_result':
      items.push(CALL_FRAMING);
      for (const inner of blocksOf(block.content)) blockItems(inner, items);
      break;
    default:
      addValue(block, items);
  }
  return items;
}

/** Reads a value of any shape, since media also stand inside blocks that nobody has checked. */
function addValue(value: unknown, items: Item[]): void {
  if (typeof value === 'string') items.push(value);
  else if (Array.isArray(value)) for (const inner of value) addValue(inner, items);
  else if (isRecord(value)) addRecord(value, items);
  else if (value != null) items.push(1);
}

function addRecord(record: Record<string, unknown>, items: Item[]): void {
  const { type, source } = record;
  const isMedia = (type === 'image' || type === 'document') && isRecord(source);
  if (!isMedia) {
    for (const field of Object.keys(record)) if (!UNREAD_FIELD.test(field)) addValue(record[field], items);
    return;
  }
  addValue([record.title, record.context], items);
  if (source.type === 'text' || source.type === 'content') addValue(source.data ?? source.content, items);
  else items.push({ kind: type === 'image' ? 'image' : 'pdf', source: source as MediaSource });
}

/** The number of characters in the strings of a value. */
export function bulkOf(value: unknown): number {
  if (typeof value === 'string') return value.length;
  let bulk = 0;
  if (Array.isArray(value)) for (const inner of value) bulk += bulkOf(inner);
  else if (isRecord(value)) for (const field in value) bulk += bulkOf(value[field]);
  return bulk;
}
