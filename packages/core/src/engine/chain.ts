import { setImmediate as nextTurn } from 'node:timers/promises';
import { isOverdue, PARTS_PER_SLICE } from '../helpers/pace.ts';
import { checkPart } from '../messages/check-part.ts';
import { checkStream, isRequest, middlewareFault } from '../messages/plugin-faults.ts';
import type { Next, Wrapper } from '../spec/exchange.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import type { Part } from '../spec/parts.ts';
import { ignore } from '../spec/values.ts';
import type { Watchdog } from './watchdog.ts';

export interface ChainHooks {
  /** What the innermost wrapper's `next` does. */
  inner: Next;
  watchdog: Watchdog;
  /** Prepares the request that each wrapper gets. */
  view?(request: MessagesRequest): MessagesRequest;
  /** Sees each part that the outermost wrapper yields, and may replace it. */
  each?(part: Part): Part;
  /** Called when the parts fail, or are no longer wanted. */
  close(): void;
}

/** The wrappers that one list of middlewares has added: `before` around a turn, or `use` around an attempt. */
export class Chain {
  /** The middleware that is running, so that a fault can name it. */
  handlerName = '';
  /** The last part that the provider yielded. It was validated there, so it is not validated again. */
  checked: Part | undefined;
  readonly #wrappers: { wrapper: Wrapper; name: string }[] = [];

  get isEmpty(): boolean {
    return this.#wrappers.length === 0;
  }

  /** A wrong part is blamed on all the wrappers, since checking after each one would slow every token. */
  get suspects(): string {
    return this.#wrappers.map(({ name }) => name).join('" or "');
  }

  readonly wrap = (wrapper: Wrapper): void => void this.#wrappers.push({ wrapper, name: this.handlerName });

  /** The parts of the wrappers, checked and bounded in time. */
  stream(request: MessagesRequest, hooks: ChainHooks): AsyncIterableIterator<Part> {
    const { suspects } = this;
    let parts: AsyncIterator<Part> | undefined;
    let count = 0;
    const close = (): void => {
      hooks.close();
      parts?.return?.().catch(ignore);
    };
    // This is no generator, since a generator cannot be closed while it waits for a plugin that hangs.
    const next = async (): Promise<IteratorResult<Part>> => {
      try {
        parts ??= this.#layer(request, 0, hooks)[Symbol.asyncIterator]();
        const step = await hooks.watchdog.watch(parts.next());
        if (step.done) throw middlewareFault(suspects, 'ended its parts with no finish');
        if (!step.value || step.value !== this.checked) {
          checkPart(suspects, step.value, middlewareFault);
          if (++count % PARTS_PER_SLICE === 0 && isOverdue()) await nextTurn();
        }
        this.checked = undefined;
        return hooks.each ? { value: hooks.each(step.value) } : step;
      } catch (error) {
        close();
        throw error;
      }
    };
    return {
      next,
      return: async () => ({ done: true, value: close() }),
      [Symbol.asyncIterator]() {
        return this;
      },
    };
  }

  #layer(request: MessagesRequest, depth: number, hooks: ChainHooks): AsyncIterable<Part> {
    const layer = this.#wrappers[depth];
    if (!layer) return hooks.inner(request);
    const parts = layer.wrapper(hooks.view?.(request) ?? request, (next) => {
      if (isRequest(next)) return this.#layer(next, depth + 1, hooks);
      throw middlewareFault(layer.name, 'gave next no whole request. Write next(request)');
    });
    return checkStream(parts, () =>
      middlewareFault(layer.name, 'wraps with no stream of parts. Write async function* (request, next)'),
    );
  }
}
