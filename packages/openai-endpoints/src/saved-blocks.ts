import type { ContentBlock } from '@turnout/core';
import { isRecord } from '@turnout/core/kit';
import type { EmbeddedJson } from './request/embedded-json.ts';

// Clients keep these strings in their histories. For another layout, add a version and go on reading this one.
const VERSION_1 = 'turnout.block.1.';

/** A block that OpenAI's formats have no place for, as a string that a client sends back unchanged. */
export function saveBlock(block: ContentBlock): string {
  return VERSION_1 + Buffer.from(JSON.stringify(block)).toString('base64url');
}

/** The block in a saved string. Nothing for a string that is damaged, or that another service wrote. */
export function openBlock(saved: unknown, json: EmbeddedJson): ContentBlock | undefined {
  if (typeof saved !== 'string' || !saved.startsWith(VERSION_1)) return undefined;
  const block = json.parse(Buffer.from(saved.slice(VERSION_1.length), 'base64url').toString());
  return isRecord(block) && typeof block.type === 'string' ? (block as ContentBlock) : undefined;
}
