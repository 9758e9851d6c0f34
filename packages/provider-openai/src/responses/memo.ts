// Saved conversations hold these strings: `fixtures/format-1` must open in every release.

export type Phase = 'commentary' | 'final_answer';

/** What a thinking signature carries from one reply to the next request. */
export interface Memo {
  /** The id and the encrypted content of a reasoning item. */
  id?: string;
  encrypted?: string;
  /** The phase of the message that follows, for which a text block has no field. */
  phase?: Phase;
  /** The reasoning came only at the end of its reply, and belongs at the start. */
  late?: boolean;
  /** The upstream refused the reasoning of earlier turns, so this reply was made without it. */
  fresh?: boolean;
}

export function phaseOf(value: unknown): Phase | undefined {
  return value === 'commentary' || value === 'final_answer' ? value : undefined;
}

/** Writes `marks:id:encrypted`. It is not JSON, so that a long history's encrypted blobs need no parsing. */
export function writeMemo({ id = '', encrypted = '', phase, late, fresh }: Memo): string {
  const marks = [phase, late && 'late', fresh && 'fresh'].filter(Boolean).join(',');
  return `${marks}:${id.includes(':') ? '' : id}:${encrypted}`;
}

export function readMemo(payload: string | undefined): Memo | undefined {
  if (payload === undefined) return undefined;
  const first = payload.indexOf(':');
  const second = payload.indexOf(':', first + 1);
  if (second < 0) return undefined;
  const marks = payload.slice(0, first).split(',', 8);
  return {
    id: payload.slice(first + 1, second) || undefined,
    encrypted: payload.slice(second + 1) || undefined,
    phase: phaseOf(marks[0]),
    late: marks.includes('late'),
    fresh: marks.includes('fresh'),
  };
}
