import { handBackFor } from '../history/model-view.ts';
import { stopAt } from '../messages/stop-sequences.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import type { Part } from '../spec/parts.ts';
import type { Attempt } from './attempt.ts';
import { callProvider } from './call-provider.ts';

/** The parts of an attempt's wrappers around its provider. The attempt is closed when they end. */
export function partsOf(attempt: Attempt, request: MessagesRequest): AsyncIterable<Part> {
  const { turn, target, failover, watchdog } = attempt;
  // A passthrough request is sent unchanged, and Anthropic applies its stop sequences itself.
  const isMapped = target.relay === undefined;
  const handBack = isMapped ? handBackFor(attempt.original, attempt.facts) : undefined;
  const sequencesOf = ({ stop_sequences }: MessagesRequest): string[] => (isMapped && stop_sequences) || [];
  // The client's stop sequences apply outside the wrappers, so that they skip reasoning which a wrapper has split off.
  const sequences = sequencesOf(request);
  let isStopped = false;

  function inner(given: MessagesRequest): AsyncIterable<Part> {
    const added = sequencesOf(given).filter((sequence) => !sequences.includes(sequence));
    let hasEnded = false;
    const called = callProvider(attempt, given, () => isStopped || hasEnded);
    return added.length > 0 ? stopAt(added, called, () => (hasEnded = true)) : called;
  }

  function each(part: Part): Part {
    turn.heard?.();
    if (part.type === 'start') return part;
    if (attempt.phase === 'calling') failover.answered();
    attempt.phase = 'answering';
    if (part.type === 'finish') return { ...part, fields: { ...part.fields, ...attempt.replyFields } };
    return handBack?.(part) ?? part;
  }

  attempt.phase = 'calling';
  const view = isMapped ? (given: MessagesRequest) => attempt.view(given) : undefined;
  const parts = attempt.chain.stream(request, { inner, each, view, watchdog, close: () => attempt.close() });
  return sequences.length > 0 ? stopAt(sequences, parts, () => (isStopped = true)) : parts;
}
