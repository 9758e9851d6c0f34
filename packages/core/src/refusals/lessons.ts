import { LRUCache } from 'lru-cache';
import type { Lesson } from '../spec/lessons.ts';
import type { ProviderContext } from '../spec/provider.ts';
import { type Change, keyOf, labelOf } from './remedy.ts';

/** A lesson expires after this long, since a host may be updated. Each turn renews its own conversation's lessons. */
const MEMORY_MS = 60 * 60_000;
/** Clients choose model ids and conversation ids, so every cache that is keyed by them is bounded. */
const MOST_MODELS = 512;
const MOST_CONVERSATIONS = 2048;
const MOST_LESSONS_EACH = 128;
const MOST_WARNINGS = 1024;

export interface Memory<S> extends Change<S> {
  /** Whether trial found it, and not the host's words. */
  byTrial: boolean;
  /** Whether the host is known to need it. Trial makes several changes at once, and some are needless. */
  isNeeded: boolean;
  /** Whether it holds for everyone once a second caller needs it. */
  isConfirmable: boolean;
  /** How many turns it has been applied to. */
  uses: number;
  until: number;
}

/** The lessons of one model, for everyone or for one conversation. */
interface Shelf<S> {
  model: string;
  conversationId?: string;
  callerId?: string;
  memories: Map<string, Memory<S>>;
}

/** Clients choose their conversation ids, so two callers may have the same one. */
const conversationKey = ({ model, caller, conversationId }: ProviderContext): string =>
  JSON.stringify([model, caller?.id, conversationId]);

const current = <S>(shelf: Shelf<S> | undefined): Memory<S>[] =>
  shelf ? [...shelf.memories.values()].filter(({ until }) => until > Date.now()) : [];

/** What one provider has learnt from refusals, and for whom. */
export class Lessons<S> {
  readonly #shared = new LRUCache<string, Shelf<S>>({ max: MOST_MODELS });
  readonly #private = new LRUCache<string, Shelf<S>>({ max: MOST_CONVERSATIONS });
  readonly #warned = new LRUCache<string, true>({ max: MOST_WARNINGS });

  /** The lessons that apply to a turn. This also renews those of its conversation. */
  use(context: ProviderContext): Memory<S>[] {
    const own = this.#private.size > 0 ? current(this.#private.get(conversationKey(context))) : [];
    for (const memory of own) {
      memory.uses++;
      memory.until = Date.now() + MEMORY_MS;
    }
    return [...current(this.#shared.get(context.model)), ...own];
  }

  /** What trial has shown a model to need, in any conversation. */
  proven(model: string): Memory<S>[] {
    return this.#shelvesOf(model)
      .flatMap(current)
      .filter(({ byTrial, isNeeded }) => byTrial && isNeeded);
  }

  /** Keeps a lesson for everyone, if `isShared` or if it confirms another caller's, and else for this conversation. */
  keep(context: ProviderContext, lesson: Omit<Memory<S>, 'uses' | 'until'>, isShared: boolean): void {
    const { model, conversationId, caller } = context;
    const memory = { ...lesson, uses: 0, until: Date.now() + MEMORY_MS };
    const forEveryone = isShared || this.#confirms(context, memory);
    this.forget(context, memory);
    const [shelves, key, owner] = forEveryone
      ? [this.#shared, model, {}]
      : [this.#private, conversationKey(context), { conversationId, callerId: caller?.id }];
    const shelf: Shelf<S> = shelves.get(key) ?? { model, ...owner, memories: new Map() };
    shelves.set(key, shelf);
    shelf.memories.set(keyOf(memory), memory);
    const [oldest = ''] = shelf.memories.keys();
    if (shelf.memories.size > MOST_LESSONS_EACH) shelf.memories.delete(oldest);
    this.#warn(context, memory, forEveryone);
  }

  /** Drops a lesson of this conversation. */
  forget(context: ProviderContext, change: Change<S>): void {
    this.#private.get(conversationKey(context))?.memories.delete(keyOf(change));
  }

  /** One entry for each model, change and scope. */
  list(): Lesson[] {
    const lessons = new Map<string, Lesson>();
    for (const shelf of [...this.#shared.values(), ...this.#private.values()]) {
      const { model, conversationId } = shelf;
      const scope = conversationId === undefined ? 'everyone' : 'conversation';
      for (const memory of current(shelf)) {
        const found: Lesson = { model, remedy: memory.remedy.name, setting: labelOf(memory), scope };
        if (memory.byTrial) found.byTrial = true;
        const key = JSON.stringify(found);
        const lesson = lessons.get(key) ?? found;
        lessons.set(key, lesson);
        if (conversationId === undefined || lesson.conversations?.at(-1) === conversationId) continue;
        (lesson.conversations ??= []).push(conversationId);
      }
    }
    return [...lessons.values()];
  }

  #shelvesOf(model: string): Shelf<S>[] {
    return [...this.#private.values()].filter((shelf) => shelf.model === model);
  }

  /** One caller's mistake may be in all their conversations, so only another caller confirms a lesson. */
  #confirms({ model, caller }: ProviderContext, memory: Memory<S>): boolean {
    const counts = ({ isNeeded, isConfirmable }: Memory<S>): boolean => isNeeded && isConfirmable;
    if (!counts(memory)) return false;
    return this.#shelvesOf(model)
      .filter(({ callerId }) => callerId !== caller?.id)
      .flatMap(current)
      .some((other) => counts(other) && keyOf(other) === keyOf(memory));
  }

  #warn({ model, log }: ProviderContext, memory: Memory<S>, forEveryone: boolean): void {
    const label = labelOf(memory);
    const key = JSON.stringify([model, label, forEveryone]);
    if (this.#warned.has(key) || !(memory.isNeeded || forEveryone)) return;
    this.#warned.set(key, true);
    const said = `The host refused a call to ${JSON.stringify(model)}, and took it with ${label}.`;
    const isSure = forEveryone && memory.isNeeded;
    const advice = isSure ? ' State that setting.' : ' If that holds for every request, state that setting.';
    log.warn(memory.remedy.setting?.(memory.finding) ? said + advice : said);
  }
}
