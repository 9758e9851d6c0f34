import { recovering, type Try } from '../helpers/recovering.ts';
import { fitMedia } from '../history/media.ts';
import type { Lesson } from '../spec/lessons.ts';
import type { Part } from '../spec/parts.ts';
import { Lessons } from './lessons.ts';
import { type Book, Recovery } from './recovery.ts';
import type { Draft, Remedy } from './remedy.ts';

export interface Remedies<S> {
  /** The parts of `send`, after as many remedies as the host asks for, and after trial if it does not say what it wants. */
  run(draft: Draft<S>, send: (draft: Draft<S>) => ReturnType<Try>): AsyncIterable<Part>;
  /** What is remembered, and for whom. It is for the provider's `describe()`. */
  learnt(): Lesson[];
}

/** The same parts. `onContent` is called when the first content comes, which shows that the host took the call. */
async function* watched(parts: AsyncIterable<Part>, onContent: () => void): AsyncGenerator<Part> {
  let begun = false;
  for await (const part of parts) {
    if (!begun && part.type !== 'start') {
      begun = true;
      onContent();
    }
    yield part;
  }
}

/** The draft with text in place of the files that a remedy has ruled out. */
async function withFilesFitted<S>(draft: Draft<S>): Promise<Draft<S>> {
  return { ...draft, request: await fitMedia(draft.request, draft.context, draft.refusedFiles) };
}

/**
 * The remedies of one provider, in the order in which they are asked, and its memory of those that worked.
 * `body` is the provider's option of that name.
 *
 * @example
 * const cures = remedies([myRemedy, ...commonRemedies]);
 * stream: (request, context) => cures.run({ request, context, settings }, send)
 */
export function remedies<S = unknown>(
  all: readonly Remedy<S>[],
  body: Record<string, unknown> = {},
): Remedies<S> {
  const list = all.filter((remedy) => all.find(({ name }) => name === remedy.name) === remedy);
  const book: Book<S> = { remedies: list, body, lessons: new Lessons() };
  /** One recovery per attempt, so that a wrapper's second call keeps the remedies that the first one needed. */
  const recoveries = new WeakMap<object, Recovery<S>>();

  function run(given: Draft<S>, send: (draft: Draft<S>) => ReturnType<Try>): AsyncIterable<Part> {
    const { context } = given;
    const recovery = recoveries.get(context.attempt) ?? new Recovery(book, given);
    recoveries.set(context.attempt, recovery);

    const call: Try = async () => {
      const changed = recovery.draftOf(given);
      const draft = changed === given ? given : await withFilesFitted(changed);
      context.willSend(draft.request);
      const parts = await send(draft);
      return recovery.isLearning ? watched(parts, () => recovery.accepted(given)) : parts;
    };
    return recovering(call, (error) => recovery.refused(error, given).then(() => call));
  }

  return { run, learnt: () => book.lessons.list() };
}
