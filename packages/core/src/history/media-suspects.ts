import type { MediaBlock } from '../spec/media.ts';
import { mediaId } from './media.ts';

/** Each guess costs a refused call, so only this many files are left out one at a time. */
const MOST_SINGLE_GUESSES = 8;
/** How many characters of base64 are decoded at each end of a file. */
const EDGE_CHARS = 2048;

/** How a whole file of each type begins, and what stands near its end. Bytes are read as Latin-1. */
const FORMATS = new Map<string | undefined, { start: RegExp; end?: string }>([
  ['image/png', { start: /^\x89PNG/, end: 'IEND' }],
  ['image/jpeg', { start: /^\xff\xd8\xff/, end: '\xff\xd9' }],
  ['image/gif', { start: /^GIF8/ }],
  ['image/webp', { start: /^RIFF.{4}WEBP/s }],
  ['application/pdf', { start: /%PDF-/, end: '%%EOF' }],
]);

const decoded = (base64: string): string => Buffer.from(base64, 'base64').toString('latin1');

/** Whether a file is not of the type that it claims, is cut short, or is a locked PDF. */
function looksDamaged({ source: { type, media_type, data = '' } }: MediaBlock): boolean {
  if (type !== 'base64') return false;
  const format = FORMATS.get(media_type);
  // Base64 decodes in groups of four characters.
  const tail = decoded(data.slice(Math.max(0, data.length - (data.length % 4) - EDGE_CHARS)));
  if (!format?.start.test(decoded(data.slice(0, EDGE_CHARS)))) return true;
  return !tail.includes(format.end ?? '') || tail.includes('/Encrypt');
}

const idsOf = (blocks: readonly MediaBlock[]): string[] => [...new Set(blocks.map(mediaId))];

/** The ids of the files that look damaged, if there are whole ones beside them. */
export function damagedAmong(blocks: readonly MediaBlock[]): string[] {
  const damaged = blocks.filter(looksDamaged);
  return damaged.length < blocks.length ? idsOf(damaged) : [];
}

/**
 * When a host refuses one of some files and does not say which: the sets of ids to leave out, best guess first.
 * Those are the files that look damaged, then the newest ones one at a time, and last all of them.
 */
export function suspectsAmong(blocks: readonly MediaBlock[]): string[][] {
  const all = idsOf(blocks.toReversed());
  const damaged = idsOf(blocks.filter(looksDamaged).toReversed());
  const singles = all.filter((id) => !damaged.includes(id)).slice(0, MOST_SINGLE_GUESSES);
  const guesses = [
    // A lenient host may take a file that looks damaged, so each of those is first left out alone.
    ...damaged.slice(0, MOST_SINGLE_GUESSES / 2).map((id) => [id]),
    damaged,
    ...singles.map((id) => [...damaged, id]),
    all,
  ];
  return [...new Map(guesses.map((ids) => [ids.toSorted().join(), ids])).values()].filter(
    (ids) => ids.length > 0,
  );
}
