import { GatewayError } from '../spec/errors.ts';
import type { ModelFacts } from '../spec/facts.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import type { Part } from '../spec/parts.ts';
import type { Lesson } from '../spec/lessons.ts';
import type { ProviderContext } from '../spec/provider.ts';
import { setBounded } from '../helpers/bounded.ts';
import { recovering, type Try } from '../helpers/recovering.ts';

/** All that a provider builds one call from. `settings` is the provider's own, such as its dialect. */
export interface Draft<S = unknown> {
  request: MessagesRequest;
  context: ProviderContext;
  settings: S;
}

/**
 * An answer to a host that refuses a call and names the cause. `F` is the finding: what the refusal said, such as
 * a ceiling. It may be remembered, so it must hold nothing of the prompt.
 */
export interface Remedy<S = unknown, F = unknown> {
  /** Of two remedies with one name, only the first is used. So a provider can replace a common one. */
  name: string;
  /** The fields of a call that it changes. It is not tried when the operator's `body` sets one of them. */
  fields?: readonly string[];
  /** The finding, when the facts of the model give it already. Then it is applied before the first call. */
  known?(facts: ModelFacts): F | undefined;
  /** The finding, or `undefined` when the refusal is about something else, or this remedy would change nothing. */
  recognise(refusal: GatewayError, draft: Draft<S>): F | undefined | Promise<F | undefined>;
  /** A copy of the draft with the one change. A lesson reaches every route to the model, so heed `context.stated`. */
  apply<T extends S>(draft: Draft<T>, finding: F): Draft<T>;
  /**
   * What the operator can state instead, such as `vision: false`. A finding that has a setting is about the model,
   * and is remembered once it has worked. One with none is about this request alone.
   */
  setting?(finding: F): string | undefined;
}

export interface Remedies<S> {
  /** The parts of `send`, after as many remedies as the host asks for. Each is tried at most once in an attempt. */
  run(draft: Draft<S>, send: (draft: Draft<S>) => ReturnType<Try>): AsyncIterable<Part>;
  /** What is remembered, for the provider's `describe()`. */
  learnt(): Lesson[];
}

/** A host may be updated, so what it refused is put to the test again after this long. */
const MEMORY_MS = 60 * 60_000;
/** A glob lets clients invent model ids. */
const MOST_LESSONS = 512;

interface Memory<S> extends Lesson {
  source: Remedy<S>;
  finding: unknown;
  until: number;
}

/** A remedy that an attempt has tried, and the words of the refusal that led to it. */
interface Tried {
  finding: unknown;
  refusal: string;
  /** The host said the same again, so a later success is not this remedy's doing. */
  failed?: boolean;
}

export function withFacts<T>(draft: Draft<T>, facts: ModelFacts): Draft<T> {
  return { ...draft, context: { ...draft.context, facts: { ...draft.context.facts, ...facts } } };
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
  const askable = list.filter(({ fields = [] }) => fields.every((field) => body[field] === undefined));
  const memories = new Map<string, Memory<S>>();
  /** A wrapper may call the provider again, and that call must not be refused for the same cause. */
  const triedIn = new WeakMap<object, Map<Remedy<S>, Tried>>();

  const current = (): Memory<S>[] => [...memories.values()].filter(({ until }) => until > Date.now());

  function remember(source: Remedy<S>, finding: unknown, { model, log }: ProviderContext): void {
    const setting = source.setting?.(finding);
    if (setting === undefined) return;
    const key = JSON.stringify([source.name, model, setting]);
    if (!memories.has(key)) {
      log.warn(
        `The host refused a call to ${JSON.stringify(model)}, and took it with ${setting}. State that setting.`,
      );
    }
    const until = Date.now() + MEMORY_MS;
    setBounded(
      memories,
      key,
      { model, remedy: source.name, setting, scope: 'everyone', source, finding, until },
      MOST_LESSONS,
    );
  }

  /** The draft with all that is known before any call: from the facts, from other turns, and from this attempt. */
  function prepared(given: Draft<S>, tried: Map<Remedy<S>, Tried>): Draft<S> {
    const { facts, model } = given.context;
    let draft = given;
    for (const remedy of list) {
      const finding = remedy.known?.(facts);
      if (finding !== undefined) draft = remedy.apply(draft, finding);
    }
    for (const memory of current()) {
      if (memory.model === model) draft = memory.source.apply(draft, memory.finding);
    }
    for (const [remedy, { finding }] of tried) draft = remedy.apply(draft, finding);
    return draft;
  }

  function run(given: Draft<S>, send: (draft: Draft<S>) => ReturnType<Try>): AsyncIterable<Part> {
    const { context } = given;
    const attempt = context.attempt ?? context;
    const tried = triedIn.get(attempt) ?? new Map<Remedy<S>, Tried>();
    let draft = prepared(given, tried);

    const retry: Try = async () =>
      watched(await send(draft), () => {
        for (const [remedy, { finding, failed }] of tried) if (!failed) remember(remedy, finding, context);
      });

    async function recover(error: unknown): Promise<Try | undefined> {
      if (!(error instanceof GatewayError) || context.signal.aborted) return undefined;
      for (const earlier of tried.values()) earlier.failed ||= earlier.refusal === error.message;
      for (const remedy of askable) {
        const finding = tried.has(remedy) ? undefined : await remedy.recognise(error, draft);
        if (finding === undefined) continue;
        triedIn.set(attempt, tried.set(remedy, { finding, refusal: error.message }));
        draft = remedy.apply(draft, finding);
        context.log.debug(`The host refused a call. Trying again with the remedy "${remedy.name}".`);
        context.report?.({ type: 'remedy', remedy: remedy.name, setting: remedy.setting?.(finding) });
        return retry;
      }
      return undefined;
    }

    return recovering(() => send(draft), recover);
  }

  return {
    run,
    learnt: () => current().map(({ model, remedy, setting, scope }) => ({ model, remedy, setting, scope })),
  };
}
