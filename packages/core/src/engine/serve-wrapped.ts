import { checkOutline } from '../messages/check-field.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import type { Part } from '../spec/parts.ts';
import { partsOf } from './attempt-parts.ts';
import { tryTargets } from './attempts.ts';
import type { Chain } from './chain.ts';
import type { ReplyWriter } from './reply.ts';
import type { Route } from './route.ts';
import type { Turn } from './turn.ts';
import { Watchdog } from './watchdog.ts';

/** The parts of the first target that begins to answer. */
async function* answer(
  turn: Turn,
  route: Route,
  request: MessagesRequest,
  writer: ReplyWriter,
): AsyncGenerator<Part> {
  const [opening, rest] = await tryTargets(turn, route, request, async (attempt) => {
    writer.attempt = attempt;
    const parts = partsOf(attempt, await attempt.prepare())[Symbol.asyncIterator]();
    const seen: Part[] = [];
    while (attempt.phase === 'calling') seen.push((await parts.next()).value as Part);
    return [seen, parts] as const;
  });
  try {
    yield* opening;
    if (opening.at(-1)?.type === 'finish') return;
    for await (const part of { [Symbol.asyncIterator]: () => rest }) {
      yield part;
      if (part.type === 'finish') return;
    }
  } finally {
    await rest.return?.();
  }
}

/** Serves a turn through the wrappers that `before` has added. They surround all its attempts. */
export function serveWrapped(
  turn: Turn,
  route: Route,
  request: MessagesRequest,
  writer: ReplyWriter,
  chain: Chain,
): Promise<void> {
  // While an attempt is open, its own watchdog is in charge, since a silent target must fail over.
  const suspect = (): string | undefined =>
    writer.attempt?.isClosed === false ? undefined : `The middleware "${chain.suspects}"`;
  const watchdog = new Watchdog(turn, turn.settings.idleTimeoutMs, suspect);
  turn.heard = watchdog.heard;
  const close = (): void => {
    watchdog.close();
    writer.attempt?.close();
  };
  checkOutline(request);
  writer.keepAlive();
  return writer.write(
    chain.stream(request, { watchdog, close, inner: (given) => answer(turn, route, given, writer) }),
  );
}
