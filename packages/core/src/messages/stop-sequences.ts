import type { Part } from '../spec/parts.ts';
import { StopScanner } from './stop-scanner.ts';

/** Ends the parts at the first stop sequence in their text. */
export async function* stopAt(
  sequences: readonly string[],
  parts: AsyncIterable<Part>,
): AsyncGenerator<Part> {
  const scanner = new StopScanner(sequences);
  let id: string | undefined;
  for await (const part of parts) {
    if (part?.type !== 'text' || part.id !== id) {
      const text = scanner.flush();
      if (text) yield { type: 'text', text, id };
    }
    if (part?.type !== 'text' || typeof part.text !== 'string') {
      yield part;
      continue;
    }
    id = part.id;
    const { text, found } = scanner.push(part.text);
    yield { ...part, text };
    if (found === undefined) continue;
    yield { type: 'finish', reason: 'stop_sequence', delta: { stop_sequence: found } };
    return;
  }
}
