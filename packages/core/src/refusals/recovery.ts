import { GatewayError } from '../spec/errors.ts';
import type { ProviderContext } from '../spec/provider.ts';
import { hasCause } from './diagnose.ts';
import { echoes } from './echo.ts';
import type { Lessons, Memory } from './lessons.ts';
import { type Change, type Draft, keyOf, labelOf, type Remedy } from './remedy.ts';
import { type Form, formsFor, mayYield } from './trial.ts';

/** A remedy that repeats must not make calls without end. */
const MOST_REMEDIES = 16;
/** After this many turns, a conversation is worth one extra call to test whether a lesson from trial is needed. */
const TURNS_BEFORE_DOUBT = 2;

/** A provider's remedies, and what it has learnt. */
export interface Book<S> {
  remedies: readonly Remedy<S>[];
  /** The provider's `body` option. Remedies must not change the fields that it sets. */
  body: Record<string, unknown>;
  lessons: Lessons<S>;
}

/** A change that a remedy made for a refusal that it recognised. */
interface Cure<S> extends Change<S> {
  refusal: GatewayError;
  /** The host repeated the same refusal, so a later success is not due to this remedy. */
  failed?: boolean;
  /** It failed and trial has begun, so its change is no longer applied. */
  isUndone?: boolean;
}

interface OpenTrial<S> {
  /** The refusal that began it, which the client gets if no form helps. */
  refusal: GatewayError;
  forms: Form<S>[];
  /** The index of the form in use. */
  at: number;
}

/** A lesson that one turn goes without, to see whether the host needs it. */
interface Doubt<S> {
  memory: Memory<S>;
  wasRefused: boolean;
}

const stepOf = <S>({ remedy }: Change<S>): string | undefined => remedy.trial?.step;
const isLossless = <S>(change: Change<S>): boolean =>
  ['shape', 'hints', 'addition'].includes(stepOf(change) ?? '');

/** The changes that one attempt makes to its calls: those known before it, and those that its refusals lead to. */
export class Recovery<S> {
  readonly #book: Book<S>;
  #memories: Memory<S>[];
  /** The changes of the forms that the host has taken in this attempt. */
  readonly #taken: Change<S>[] = [];
  readonly #cures: Cure<S>[] = [];
  #trial: OpenTrial<S> | undefined;
  #doubt: Doubt<S> | undefined;

  constructor(book: Book<S>, given: Draft<S>) {
    this.#book = book;
    this.#memories = book.lessons.use(given.context);
    const memory = this.#doubtful(given);
    this.#doubt = memory && { memory, wasRefused: false };
  }

  /** Whether a successful call would produce or settle a lesson. */
  get isLearning(): boolean {
    return this.#cures.length > 0 || this.#trial !== undefined || this.#doubt !== undefined;
  }

  /** The draft of the next call. */
  draftOf(given: Draft<S>): Draft<S> {
    let draft = given;
    for (const remedy of this.#book.remedies) {
      const finding = remedy.known?.(given.context.facts);
      if (finding !== undefined) draft = remedy.apply(draft, finding);
    }
    const left = this.#doubt?.wasRefused ? undefined : this.#doubt?.memory;
    const changes = [
      ...this.#memories.filter((memory) => memory !== left && !memory.remedy.isStated?.(given)),
      ...this.#cures.filter(({ isUndone }) => !isUndone),
      ...this.#taken,
      ...(this.#trial?.forms[this.#trial.at] ?? []),
    ];
    return changes.reduce((changed, { remedy, finding }) => remedy.apply(changed, finding), draft);
  }

  /** Handles a failed call. It returns if another call should be made, and otherwise throws the client's error. */
  async refused(error: unknown, given: Draft<S>): Promise<void> {
    const { context } = given;
    if (!(error instanceof GatewayError) || context.signal.aborted) throw error;
    const next = this.#endDoubt(error) ?? (await this.#cure(error, given)) ?? this.#nextForm(error, given);
    context.log.debug(`The host refused a call. Trying again with the remedy "${next.remedy}".`);
    context.report({ type: 'remedy', ...next, refusal: error });
  }

  /** Records that the host accepted a call, and remembers the changes that led to it. */
  accepted(given: Draft<S>): void {
    const { context, request } = given;
    const { lessons } = this.#book;
    for (const { remedy, finding, refusal, failed } of this.#cures) {
      const scope =
        remedy.scope?.(finding) ?? (remedy.setting?.(finding) === undefined ? 'turn' : 'everyone');
      if (failed || scope === 'turn') continue;
      const lesson = { remedy, finding, byTrial: false, isNeeded: true, isConfirmable: false };
      lessons.keep(context, lesson, scope === 'everyone' && !echoes(refusal, request));
    }
    if (this.#trial) this.#keepForm(this.#trial, given);
    if (this.#doubt) this.#settle(this.#doubt, context);
    // A wrapper may make more calls in this attempt, and a refusal of those begins a new trial.
    this.#trial = this.#doubt = undefined;
  }

  #settle({ memory, wasRefused }: Doubt<S>, context: ProviderContext): void {
    const { lessons } = this.#book;
    if (!wasRefused) {
      lessons.forget(context, memory);
      this.#memories = this.#memories.filter((other) => other !== memory);
    } else if (this.#cures.length === 0 && !this.#trial) {
      lessons.keep(context, { ...memory, isNeeded: true }, isLossless(memory));
    }
  }

  /**
   * Picks a lesson that trial kept without proof that the host needs it, the costliest first. This turn goes without
   * it. That costs at most one refused call, and a needless lesson is then dropped for the conversation.
   */
  #doubtful(given: Draft<S>): Memory<S> | undefined {
    const isDoubtful = (memory: Memory<S>): boolean | undefined => {
      const { remedy, isNeeded, uses } = memory;
      if (isNeeded || uses <= TURNS_BEFORE_DOUBT || stepOf(memory) === 'shape') {
        return false;
      }
      // The test proves something only on a turn that the lesson would change.
      return remedy.trial?.findings(given).some((finding) => keyOf({ remedy, finding }) === keyOf(memory));
    };
    // Settings are tested before files, since a long history may have many files and each takes a turn.
    const tuning = this.#memories.findLast((memory) => stepOf(memory) !== 'media' && isDoubtful(memory));
    return tuning ?? this.#memories.findLast(isDoubtful);
  }

  #endDoubt(error: GatewayError): { remedy: string; setting: string } | undefined {
    const doubt = this.#doubt;
    if (!doubt || doubt.wasRefused || !(mayYield(error) || hasCause(error, 'overflow'))) return undefined;
    doubt.wasRefused = true;
    return { remedy: doubt.memory.remedy.name, setting: labelOf(doubt.memory) };
  }

  #isForbidden(remedy: Remedy<S>, given: Draft<S>): boolean {
    const { body } = this.#book;
    return Boolean(remedy.fields?.some((field) => body[field] !== undefined) || remedy.isStated?.(given));
  }

  async #cure(
    error: GatewayError,
    given: Draft<S>,
  ): Promise<{ remedy: string; setting?: string } | undefined> {
    const cures = this.#cures;
    for (const earlier of cures) earlier.failed ||= earlier.refusal.message === error.message;
    if (cures.length >= MOST_REMEDIES) return undefined;
    const draft = this.draftOf(given);
    let stands = false;
    for (const remedy of this.#book.remedies) {
      const isForbidden = this.#isForbidden(remedy, given);
      const isSpent = cures.some((cure) => cure.remedy === remedy && (cure.failed || !remedy.repeats));
      // `recognise` may have side effects, and the contract of `fields` is that it is not called for a forbidden
      // remedy.
      if (isSpent || (isForbidden && !remedy.trial && !remedy.isStated)) continue;
      const finding = await remedy.recognise(error, draft);
      if (finding === undefined) continue;
      stands = isForbidden;
      if (isForbidden) continue;
      cures.push({ remedy, finding, refusal: error });
      return { remedy: remedy.name, setting: remedy.setting?.(finding) };
    }
    // The refusal is about something that the operator configured, which trial may not change.
    if (stands) throw error;
    return undefined;
  }

  #nextForm(error: GatewayError, given: Draft<S>): { remedy: string; setting: string } {
    let trial = this.#trial;
    if (trial) {
      // A different failure during trial, such as an outage or an overflow, ends it, so that the gateway can act on
      // that.
      if (error.status !== trial.refusal.status && !mayYield(error)) throw error;
      if (hasCause(error, 'overflow')) throw error;
      trial.at++;
    } else {
      const { remedies, lessons } = this.#book;
      const allowed = remedies.filter((remedy) => !this.#isForbidden(remedy, given));
      for (const cure of this.#cures) cure.isUndone = cure.failed;

      const forms = formsFor(error, this.draftOf(given), allowed, lessons.proven(given.context.model));
      const tried = this.#cures.map(keyOf);
      const untried = forms.filter((form) => form.some((change) => !tried.includes(keyOf(change))));
      trial = this.#trial = { refusal: error, forms: untried, at: 0 };
    }
    const form = trial.forms[trial.at];
    if (form) return { remedy: 'trial', setting: [...new Set(form.map(labelOf))].join(', ') };
    this.#trial = undefined;
    throw trial.refusal;
  }

  #keepForm({ refusal, forms, at }: OpenTrial<S>, { context, request }: Draft<S>): void {
    const form = forms[at] ?? [];
    this.#taken.push(...form);
    const refused = [[], ...forms.slice(0, at)].map((earlier) => new Set(earlier.map(keyOf)));
    // A change is needed if the host refused a form that lacked nothing else.
    const lacking = refused.map((keys) => form.filter((change) => !keys.has(keyOf(change))));
    const losesNothing = form.every(isLossless);
    const isEcho = echoes(refusal, request);
    for (const change of form) {
      const isNeeded = lacking.some((changes) => changes.length === 1 && changes[0] === change);
      // Lessons about files are never shared, since two callers may each have sent a damaged file.
      const isConfirmable = !isEcho && stepOf(change) !== 'media';
      const isShared = isLossless(change) && (isNeeded || (losesNothing && stepOf(change) !== 'hints'));
      this.#book.lessons.keep(context, { ...change, byTrial: true, isNeeded, isConfirmable }, isShared);
    }
  }
}
