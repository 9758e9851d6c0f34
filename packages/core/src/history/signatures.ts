import type { ContentBlock, Message } from '../spec/messages.ts';
import { digest } from '../spec/values.ts';
import { mapBlocks } from './blocks.ts';

// Saved conversations hold these strings: see `docs/reference/formats.md` before changing them.
const FAMILY = 'turnout.';
const VERSION_1 = `${FAMILY}1.`;
const VERSION_2 = `${FAMILY}2.`;
const CHECK_DIGITS = 16;
/** The length of all that format 2 puts before a signature of format 1. */
const BINDING_LENGTH = VERSION_2.length + CHECK_DIGITS + 1;

/** Marks thinking that came with no signature, so that it is known as ours and never sent to Claude. */
export const UNSIGNED = `${VERSION_1}none.`;
/** Marks a compaction block that Turnout wrote. */
export const SUMMARY_TAG = `${VERSION_1}summary.`;

export interface Signatures {
  /** Wraps what the upstream needs back on the next turn. */
  seal(payload: string): string;
  /** The payload, or nothing for a signature of another origin. */
  open(signature: string | null | undefined): string | undefined;
}

const bindingOf = (text: string): string => `${VERSION_2}${digest(text, CHECK_DIGITS)}.`;

/** The signature as its provider sealed it. */
function unbound(signature: string): string {
  return signature.startsWith(VERSION_2) ? signature.slice(BINDING_LENGTH) : signature;
}

/**
 * Seals and opens the thinking signatures of one origin: a kind of plugin at one base URL.
 * The tag says where a signature belongs. It is not a secret, so check a payload as any other input.
 */
export function signatures(kind: string, baseUrl: string): Signatures {
  const tag = `${VERSION_1}${digest(`${kind} ${baseUrl.replace(/\/$/, '')}`, 12)}.`;
  return {
    seal: (payload) => tag + payload,
    open(signature) {
      const sealed = unbound(signature ?? '');
      return sealed.startsWith(tag) ? sealed.slice(tag.length) : undefined;
    },
  };
}

/** Whether Turnout minted this signature, for any origin and in any version. */
export function isSealed(signature: unknown): boolean {
  return typeof signature === 'string' && signature.startsWith(FAMILY);
}

/** Binds a sealed signature to the text of its block. Any other signature, such as Claude's own, stays as it is. */
export function bindThinking(signature: string, text: string): string {
  return signature.startsWith(VERSION_1) ? bindingOf(text) + signature : signature;
}

function isBound(block: ContentBlock): block is ContentBlock & { thinking: string; signature: string } {
  return block.type === 'thinking' && block.signature?.startsWith(VERSION_2) === true;
}

function checked(block: ContentBlock): ContentBlock | undefined {
  if (!isBound(block)) return block;
  // Some clients keep only the signature. An empty text is safe, since it holds nothing that the model did not write.
  const isIntact = block.thinking === '' || block.signature.startsWith(bindingOf(block.thinking));
  return isIntact ? { ...block, signature: unbound(block.signature) } : undefined;
}

/**
 * Drops each thinking block whose text was edited, and gives the others their signatures back as the provider
 * sealed them. So a second pass has nothing to do, and with no bound block it returns the same array.
 */
export function withoutEditedThinking(messages: Message[]): Message[] {
  return mapBlocks(messages, checked);
}
