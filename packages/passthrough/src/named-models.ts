import { setImmediate as nextTurn } from 'node:timers/promises';
import { JsonScanner, lenient } from '@turnout/core/kit';

const SLICE_BYTES = 1024 * 1024;
/** Room for the longest model id with every character escaped. */
const LONGEST_STRING = 2048;
const MOST_MODELS = 1024;

/**
 * The values of the `model` keys that lie at most `depth` containers deep in a JSON text. It parses nothing else,
 * because a batch may have 256 MB. It stops at a number of different ids that no real request has.
 */
export async function namedModels(bytes: Buffer, depth: number): Promise<string[]> {
  const models = new Set<string>();
  const scanner = new JsonScanner();
  let start = 0;
  let lastString: unknown;
  let key: unknown;
  for (let offset = 0; offset < bytes.length && models.size < MOST_MODELS; offset += SLICE_BYTES) {
    scanner.push(bytes.toString('latin1', offset, offset + SLICE_BYTES), (char, index) => {
      const at = offset + index;
      if (char !== '"') key = char === ':' ? lastString : undefined;
      else if (scanner.inString) start = at;
      else {
        const isRead = scanner.depth <= depth && at - start < LONGEST_STRING;
        lastString = isRead ? lenient.json(bytes.toString('utf8', start, at + 1)) : undefined;
        if (key === 'model' && typeof lastString === 'string') models.add(lastString);
      }
    });
    await nextTurn();
  }
  return [...models];
}
