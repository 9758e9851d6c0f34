import { constants, inflateSync } from 'node:zlib';
import { paced } from '../pace.ts';

const MB = 1024 * 1024;
const WINDOW_BYTES = 16 * 1024;
/** More than the longest match of MARK. */
const OVERLAP_BYTES = 128;
const MARK =
  /<<|>>(?:>?\s{0,32}stream\r?\n)?|\/Type\s{0,32}\/(Pages|Page|ObjStm)(?![\w.#-])|\/Count\s{1,32}(\d{1,7})\b(?!\s{1,8}\d{1,5}\s{1,8}R)|endstream/g;
const DEEPEST = 1000;
// Inflation is bounded for one object stream, and for the file both outright and by its size.
const STREAM_LIMIT = 4 * MB;
const FILE_LIMIT = 64 * MB;
const LARGEST_RATIO = 100;

interface Dictionary {
  type?: string;
  count?: number;
}

interface Findings {
  /** The page objects. An edited file holds old versions too. */
  leaves: number;
  /** The largest `/Count` of a node of the page tree. */
  declared: number;
  /** How many more bytes may be inflated. */
  budget: number;
}

/** The marks of each window of a file, with `index` counted from the start of the file. */
function* marksOf(bytes: Buffer): Generator<RegExpExecArray[]> {
  for (let start = 0; start < bytes.length; ) {
    const text = bytes.toString('latin1', start, start + WINDOW_BYTES + OVERLAP_BYTES);
    const marks = [...text.matchAll(MARK)].filter((mark) => mark.index < WINDOW_BYTES);
    for (const mark of marks) mark.index += start;
    const last = marks.at(-1);
    start = Math.max(start + WINDOW_BYTES, last ? last.index + last[0].length : 0);
    yield marks;
  }
}

async function scanObjectStream(stream: Buffer, findings: Findings): Promise<void> {
  const maxOutputLength = Math.min(findings.budget, STREAM_LIMIT);
  if (maxOutputLength <= 0) return;
  let objects = stream;
  try {
    objects = inflateSync(stream, { maxOutputLength, finishFlush: constants.Z_SYNC_FLUSH });
    findings.budget -= objects.length;
  } catch {
    // A stream with no zlib header is plain or encrypted, and was not inflated. Any other may be a decompression bomb.
    const hasHeader = ((stream[0] ?? 0) & 0x0f) === 8;
    if (hasHeader) findings.budget -= maxOutputLength;
  }
  await scan(objects, findings, false);
}

async function scan(bytes: Buffer, findings: Findings, mayHoldStreams: boolean): Promise<void> {
  const open: Dictionary[] = [];
  let closed: Dictionary | undefined;
  let streamStart: number | undefined;
  for (const marks of marksOf(bytes)) {
    for (const { 0: mark, 1: type, 2: count, index } of marks) {
      if (streamStart !== undefined) {
        if (mark !== 'endstream') continue;
        if (closed?.type === 'ObjStm') await scanObjectStream(bytes.subarray(streamStart, index), findings);
        streamStart = closed = undefined;
      } else if (mark === '<<') {
        if (open.push({}) > DEEPEST) return;
      } else if (mark.startsWith('>>')) {
        closed = open.pop();
        if (closed?.type === 'Page') findings.leaves++;
        if (closed?.type === 'Pages') findings.declared = Math.max(findings.declared, closed.count ?? 0);
        if (mayHoldStreams && mark !== '>>') streamStart = index + mark.length;
      } else if (type || count) {
        Object.assign(open.at(-1) ?? {}, type ? { type } : { count: Number(count) });
      }
    }
    await paced(undefined);
  }
}

/** The number of pages of a PDF, or 1 when its page tree cannot be read. */
export async function pagesOf(bytes: Buffer): Promise<number> {
  const findings = { leaves: 0, declared: 0, budget: Math.min(bytes.length * LARGEST_RATIO, FILE_LIMIT) };
  await scan(bytes, findings, true);
  const figures = [findings.leaves, findings.declared].filter((figure) => figure > 0);
  return figures.length > 0 ? Math.min(...figures) : 1;
}
