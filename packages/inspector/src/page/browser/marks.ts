import type { Omitted } from '@turnout/core';
import type { TurnRecord } from '../../types.ts';
import { turnOfMessage, whatChanged } from './causes.ts';
import { FAULTS } from './faults.ts';
import { listed, plural, short } from './format.ts';

/** The chart's key. The symbol tells the kinds apart where colour cannot, and `tone` is a colour of the style sheet. */
export const MARKS = {
  miss: { tone: 'miss', symbol: '▼', meaning: 'Cache miss' },
  edit: { tone: 'edit', symbol: '◆', meaning: 'Old content cleared' },
  compaction: { tone: 'edit', symbol: '■', meaning: 'Compacted' },
  omitted: { tone: 'edit', symbol: '○', meaning: 'Left out of the prompt' },
  overflow: { tone: 'miss', symbol: '▲', meaning: 'Too long for the window' },
  failover: { tone: 'miss', symbol: '●', meaning: 'Sent to another target' },
  error: { tone: 'miss', symbol: '×', meaning: 'Failed or cancelled' },
} as const;

/** Something that happened on a turn. `text` is a whole clause. */
export interface Mark {
  kind: keyof typeof MARKS;
  text: string;
}

/** Why `turns[index]` missed the cache. */
function whyMissed(turns: readonly TurnRecord[], index: number): string {
  const { causes = [], message } = turns[index]?.miss ?? {};
  const where = message === undefined ? '' : `, from ${turnOfMessage(turns, index - 1, message)} on`;
  return whatChanged(causes) + where;
}

/** Such as "2 images and 1 PDF page". */
export function leftOut(omitted: Omitted): string {
  const noun = (kind: string): string => kind.replaceAll('_', ' ').replace('pdf', 'PDF');
  return listed(Object.entries(omitted).map(([kind, count]) => plural(count, noun(kind))));
}

/** The tokens that the context edits in force have cleared. */
export function clearedBy(turn: Pick<TurnRecord, 'edits'> | undefined): number {
  return turn?.edits.reduce((sum, edit) => sum + edit.clearedTokens, 0) ?? 0;
}

export function marksOf(turns: readonly TurnRecord[], index: number): Mark[] {
  const turn = turns[index];
  if (!turn) return [];
  const marks: Mark[] = [];
  const add = (kind: Mark['kind'], text: string): number => marks.push({ kind, text });
  // An edit is reported again on every later turn, with a figure that only a new one raises.
  const before = turns.findLast((other, at) => at < index && other.usage);
  const newlyCleared = index === 0 && turn.turn > 1 ? 0 : clearedBy(turn) - clearedBy(before);

  if (turn.miss) add('miss', `Cache miss of ${short(turn.miss.tokens)} tokens: ${whyMissed(turns, index)}`);
  if (newlyCleared > 0) add('edit', `A context edit cleared ${short(newlyCleared)} tokens`);
  if (turn.compactions > 0) add('compaction', 'The history was compacted');
  if (turn.omitted) add('omitted', `The model did not get ${leftOut(turn.omitted)}`);
  if (turn.overflows > 0) add('overflow', 'The prompt was too long for the window');
  if (turn.failovers > 0) add('failover', `${plural(turn.failovers, 'target')} failed first`);
  if (turn.status === 499) add('error', 'The client cancelled');
  else if (turn.status >= 400) {
    const [what] = FAULTS[turn.fault ?? 'broke_off'];
    add('error', `Failed: ${what} (status ${turn.status}, ${turn.requestId})`);
  }
  return marks;
}
