import type { CacheMiss, MissCause, TurnRecord } from '../../types.ts';
import { plural, short } from './format.ts';

/** Something that happened on a turn. The symbol tells the kinds apart where colour cannot. */
export interface Mark {
  kind: 'miss' | 'edit' | 'error';
  symbol: string;
  label: string;
  text: string;
}

const CAUSES: Record<MissCause, string> = {
  system_changed: 'the system text changed',
  tools_changed: 'the tool definitions changed',
  messages_changed: 'the history changed',
  model_changed: 'the model changed',
  credential_changed: 'the credential changed',
  expired: 'the cache had expired',
  unknown: 'nothing that the gateway sees had changed',
};

export function whyMissed({ cause, message }: CacheMiss): string {
  return CAUSES[cause] + (message === undefined ? '' : ` at message ${message}`);
}

function cleared(turn: TurnRecord | undefined): number {
  return turn?.edits.reduce((sum, edit) => sum + edit.clearedTokens, 0) ?? 0;
}

export function marksOf(turns: readonly TurnRecord[], index: number): Mark[] {
  const turn = turns[index];
  if (!turn) return [];
  const marks: Mark[] = [];
  const add = (kind: Mark['kind'], symbol: string, label: string, text: string): number =>
    marks.push({ kind, symbol, label, text });
  // An edit is reported again on every later turn, with a figure that only a new one raises.
  const before = turns.findLast((other, at) => at < index && other.usage);
  const newlyCleared = index === 0 && turn.turn > 1 ? 0 : cleared(turn) - cleared(before);

  if (turn.miss)
    add(
      'miss',
      '▼',
      `miss (${turn.miss.cause.replace('_changed', '')})`,
      `Cache miss: ${whyMissed(turn.miss)}`,
    );
  if (newlyCleared > 0) add('edit', '◆', 'edit', `An edit cleared ${short(newlyCleared)} tokens`);
  if (turn.compactions > 0) add('edit', '■', 'compaction', 'Compacted');
  if (turn.overflows > 0) add('error', '▲', 'overflow', 'The window overflowed');
  if (turn.failovers > 0) add('error', '●', 'failover', plural(turn.failovers, 'failover'));
  if (turn.status === 499) add('error', '×', 'cancelled', 'The client left');
  else if (turn.status >= 400) add('error', '×', 'error', `Failed with ${turn.status}`);
  return marks;
}
