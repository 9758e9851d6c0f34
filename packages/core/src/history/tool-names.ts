import type { Tool } from '../spec/messages.ts';
import { digest } from '../spec/values.ts';

const HASH_DIGITS = 8;

/**
 * A name or an id within `[A-Za-z0-9_-]` and `maxLength`. The same input always gives the same result, so prompts
 * stay stable.
 */
export function shortName(name: string, maxLength = 64): string {
  if (name.length <= maxLength && /^[\w-]+$/.test(name)) return name;
  const head = name.slice(0, maxLength - HASH_DIGITS - 1).replace(/[^\w-]/g, '_');
  return `${head}_${digest(name, HASH_DIGITS)}`;
}

export interface ToolNames {
  shorten(name: string): string;
  /** The client's name for a tool that the model called. */
  restore(name: string): string;
}

/** Fits tool names to an upstream's limit, and restores them in its answer. */
export function toolNames(
  tools: readonly Pick<Tool, 'name'>[] | null | undefined,
  maxLength = 64,
): ToolNames {
  const originals = new Map<string, string>();
  const shorten = (name: string): string => {
    const short = shortName(name, maxLength);
    if (short !== name) originals.set(short, name);
    return short;
  };
  for (const { name } of tools ?? []) if (name) shorten(name);
  return { shorten, restore: (name) => originals.get(name) ?? name };
}
