import type { Part } from '../spec/parts.ts';

/** Makes a call, and gives its parts. */
export type Try = () => AsyncIterable<Part> | Promise<AsyncIterable<Part>>;

/**
 * The parts of `first`. While nothing but `start` parts has come, an error goes to `recover`, which returns the
 * next try, or nothing to let the error stand. Once content has come, a retry would repeat it, so none is made.
 * From then on the parts pass with no added cost.
 *
 * @example recovering(() => next(request), (error) => (isBusy(error) && tries++ < 2 ? () => next(request) : undefined));
 */
export function recovering(
  first: Try,
  recover: (error: unknown) => Try | undefined | Promise<Try | undefined>,
): AsyncIterableIterator<Part> {
  let open: Try | undefined = first;
  let parts: AsyncIterator<Part> | undefined;
  let begun = false;

  async function untilBegun(): Promise<IteratorResult<Part>> {
    while (open) {
      try {
        parts ??= (await open())[Symbol.asyncIterator]();
        const step = await parts.next();
        begun = step.done === true || step.value?.type !== 'start';
        return step;
      } catch (error) {
        parts = open = undefined;
        open = await recover(error);
        if (!open) throw error;
      }
    }
    return { done: true, value: undefined };
  }

  return {
    next: () => (begun && parts ? parts.next() : untilBegun()),
    async return() {
      open = undefined;
      await parts?.return?.();
      return { done: true, value: undefined };
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
