import type { Part } from '../spec/parts.ts';
import { StopScanner } from './stop-scanner.ts';

/**
 * Ends the answer at the first stop sequence in its text. `onFound` should make the source finish. Whatever content it
 * still yields is dropped, and its finish is kept for the usage.
 */
export async function* stopAt(
  sequences: readonly string[],
  parts: AsyncIterable<Part>,
  onFound: () => void,
): AsyncGenerator<Part> {
  const scanner = new StopScanner(sequences);
  let id: string | undefined;
  let sequence: string | undefined;
  for await (const part of parts) {
    if (sequence !== undefined) {
      if (part.type !== 'finish') continue;
      return yield { ...part, reason: 'stop_sequence', delta: { stop_sequence: sequence } };
    }
    if (part.type !== 'text' || part.id !== id) {
      const text = scanner.flush();
      if (text) yield { type: 'text', text, id };
    }
    if (part.type !== 'text') {
      yield part;
      continue;
    }
    id = part.id;
    const { text, found } = scanner.push(part.text);
    sequence = found;
    if (found !== undefined) onFound();
    yield { ...part, text };
  }
}
