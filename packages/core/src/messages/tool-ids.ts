import { newId } from '../spec/values.ts';
import { blocksOf } from '../history/blocks.ts';
import type { Message } from '../spec/messages.ts';

/** Keeps an upstream's call id if Claude would take it. Claude Code loses a call whose id it has seen. */
export function toolIdIssuer(history: readonly Message[]): (id: string) => string {
  let used: Set<unknown> | undefined;
  return (wanted) => {
    used ??= new Set(history.flatMap((message) => blocksOf(message.content).map((block) => block.id)));
    const id = /^[\w-]{1,128}$/.test(wanted) && !used.has(wanted) ? wanted : newId('toolu');
    used.add(id);
    return id;
  };
}
