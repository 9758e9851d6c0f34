import type { GatewayError } from '../spec/errors.ts';
import type { ModelFacts } from '../spec/facts.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import type { ProviderContext } from '../spec/provider.ts';
import type { Cause } from './table/row.ts';

/** All that a provider builds one call from. `settings` is the provider's own, such as its dialect. */
export interface Draft<S = unknown> {
  request: MessagesRequest;
  context: ProviderContext;
  settings: S;
  /** The ids of the files that the host has refused. `send` gets a request with text in their place. */
  refusedFiles?: readonly string[];
}

/**
 * When trial makes a change. The first three lose nothing, and are tried first.
 *
 * - `shape`: another form of the same prompt.
 * - `hints`: an optional field or a beta is left out.
 * - `addition`: something that one host wants and another refuses, so the later forms go without it.
 * - `settings`: tuning is lost.
 * - `costly`: the effort, the cache or the usage is lost, which a long session would feel.
 * - `media`: content is lost.
 * - `named`: only when the refusal names it.
 */
export type TrialStep = 'shape' | 'hints' | 'addition' | 'settings' | 'costly' | 'media' | 'named';

/** A remedy's part in trial, which follows a refusal that no remedy recognises. */
export interface Trial<S = unknown, F = unknown> {
  step: TrialStep;
  /** The findings that would change this call, each by itself. None if the call is plain already. */
  findings(draft: Draft<S>, refusal?: GatewayError): readonly F[];
  /** A refusal that has one of these words, or one of the remedy's `fields`, gets this change first and alone. */
  names?: readonly string[];
  /** The findings that are suspect in themselves. They are tried first and alone when the refusal gives no lead. */
  hunch?(draft: Draft<S>): readonly F[];
  /** The findings that Anthropic may have and a cloud not yet. A cloud that gives no lead is tried without them first. */
  novelties?(draft: Draft<S>): readonly F[];
  /** For a cause that blames some of the findings and does not say which: the sets to try, best guess first. */
  search?: { cause: Cause; suspects(draft: Draft<S>): F[][] };
}

/**
 * One change to a call that a host has refused. `F` is the finding: what the refusal said, such as a ceiling.
 * It may be remembered, so it must hold nothing of the prompt.
 */
export interface Remedy<S = unknown, F = unknown> {
  /** Of two remedies with one name, only the first is used. So a provider can replace a common one. */
  name: string;
  /** The fields of a call that it changes. It is not tried when the operator's `body` sets one of them. */
  fields?: readonly string[];
  /** Whether the operator has stated what it changes. Then the client gets the refusal that it recognises. */
  isStated?(draft: Draft<S>): boolean;
  /** The finding, when the facts of the model give it already. Then it is applied before the first call. */
  known?(facts: ModelFacts): F | undefined;
  /** The finding, or `undefined` when the refusal is about something else, or this remedy would change nothing. */
  recognise(refusal: GatewayError, draft: Draft<S>): F | undefined | Promise<F | undefined>;
  /** Whether it may be used again in one attempt, for a host that names one field after another. */
  repeats?: boolean;
  /**
   * Returns a copy of the draft with the change. A lesson applies to every route to the model, so respect
   * `context.stated`.
   */
  apply<T extends S>(draft: Draft<T>, finding: F): Draft<T>;
  /** What the operator can state instead, such as `vision: false`. */
  setting?(finding: F): string | undefined;
  /** What it changes, in words, where there is no setting. */
  summary?(finding: F): string;
  /** Whom a recognised finding is remembered for. Default: `everyone` if it has a setting, else only this `turn`. */
  scope?(finding: F): 'everyone' | 'conversation' | 'turn';
  trial?: Trial<S, F>;
}

/** A remedy with its finding. */
export interface Change<S> {
  remedy: Remedy<S>;
  finding: unknown;
}

export const keyOf = <S>({ remedy, finding }: Change<S>): string => JSON.stringify([remedy.name, finding]);

export const labelOf = <S>({ remedy, finding }: Change<S>): string =>
  remedy.setting?.(finding) ?? remedy.summary?.(finding) ?? remedy.name;

/** Whether the call goes to Anthropic's own API. Its refusals reach the client unchanged, since clients act on them. */
export const isAnthropicsOwn = ({ context: { facts } }: Draft): boolean =>
  facts.anthropicApi === true && !facts.cloud;

export function withFacts<T>(draft: Draft<T>, facts: ModelFacts): Draft<T> {
  return { ...draft, context: { ...draft.context, facts: { ...draft.context.facts, ...facts } } };
}

export function withFields<T>(draft: Draft<T>, fields: Partial<MessagesRequest>): Draft<T> {
  return { ...draft, request: { ...draft.request, ...fields } };
}
