import type { GatewayError } from '../spec/errors.ts';
import { blamesRequest, diagnose, hasCause } from './diagnose.ts';
import { type Change, type Draft, isAnthropicsOwn, keyOf, type Remedy, type TrialStep } from './remedy.ts';
import type { Cause } from './table/row.ts';

/** One plainer form of a request: the changes that are made together. */
export type Form<S> = readonly Change<S>[];

const MOST_FORMS = 3;
/** No plainer form cures these. */
const FINAL: Cause[] = [
  'no-credit',
  'too-costly',
  'rate-limit',
  'above-rate-limit',
  'bad-key',
  'outage',
  'no-model',
  'no-tools',
  'flagged',
  'overflow',
];

/** Whether trial might cure this refusal. It cannot cure `unsupported`, which a provider raises without a call. */
export function mayYield(refusal: GatewayError): boolean {
  return blamesRequest(refusal) && refusal.code !== 'unsupported' && !hasCause(refusal, ...FINAL);
}

const formKey = <S>(form: Form<S>): string => form.map(keyOf).sort().join();

/** The forms that change something, each once. */
function distinct<S>(forms: Form<S>[]): Form<S>[] {
  return [...new Map(forms.map((form) => [formKey(form), form])).values()].filter(({ length }) => length > 0);
}

function suspectsOf<S>(remedy: Remedy<S>, draft: Draft<S>): Form<S>[] {
  const sets = remedy.trial?.search?.suspects(draft) ?? [];
  return sets.map((findings) => findings.map((finding) => ({ remedy, finding })));
}

/** What the refusal names, or else what the same model has needed before. */
function likeliestOf<S>(refusal: GatewayError, draft: Draft<S>, changes: Form<S>, proven: Form<S>): Form<S> {
  const diagnosis = diagnose(refusal);
  const isNamed = ({ remedy: { fields = [], trial } }: Change<S>): boolean =>
    [...fields, ...(trial?.names ?? [])].some((name) => diagnosis.names(name));
  const named = changes.find(isNamed);
  const leads = named ? [named] : proven;
  const likely = changes.filter(({ remedy }) => leads.some((lead) => lead.remedy === remedy));
  // Files are never dropped together with other changes here, or a file could be lost when another change was the cure.
  const others = likely.filter(({ remedy }) => remedy.trial?.step !== 'media');
  const [file] = likely;
  return others.length > 0 || !file ? others : (suspectsOf(file.remedy, draft)[0] ?? []);
}

function hunchOf<S>(draft: Draft<S>, changes: Form<S>): Form<S> {
  return [...new Set(changes.map(({ remedy }) => remedy))].flatMap((remedy) =>
    (remedy.trial?.hunch?.(draft) ?? []).map((finding) => ({ remedy, finding })),
  );
}

/** A cloud serves Claude itself, so it most likely lacks a new field or beta. Each kind is one form. */
function noveltiesOf<S>(draft: Draft<S>, remedies: readonly Remedy<S>[]): Form<S>[] {
  return remedies.map((remedy) =>
    (remedy.trial?.novelties?.(draft) ?? []).map((finding) => ({ remedy, finding })),
  );
}

/**
 * Picks up to three forms, the least lossy first. The shape, settings and media steps each add to the one before. If a
 * step would change nothing, a narrower form is tried in its place: a refused call costs less than a lost cache.
 */
function ladder<S>(draft: Draft<S>, changes: Form<S>, lead: Form<S>): Form<S>[] {
  const of = (...steps: TrialStep[]): Change<S>[] =>
    steps.flatMap((step) => changes.filter(({ remedy }) => remedy.trial?.step === step));
  const shape = of('shape', 'hints');
  const tuning = of('settings', 'costly');
  const media = of('media');
  const withShape = (more: Form<S>): Form<S> => (more.length > 0 ? [...shape, ...more] : []);

  const likeliest = lead.length > 0 ? lead : hunchOf(draft, changes);
  const first = [...shape, ...of('addition')];
  const someTuning = tuning.map((_, at) => withShape(tuning.slice(0, at + 1)));
  const allTuning = [...shape, ...tuning];
  const someMedia = [...new Set(media.map(({ remedy }) => remedy))]
    .flatMap((remedy) => suspectsOf(remedy, draft))
    .map(withShape);
  const all = [...allTuning, ...media];

  const byMerit = [
    all,
    allTuning,
    likeliest,
    first,
    ...someMedia,
    withShape(of('settings')),
    shape,
    ...someTuning,
  ];
  const chosen = distinct(byMerit).slice(0, MOST_FORMS).map(formKey);
  const inOrder = distinct([likeliest, first, shape, ...someTuning, allTuning, ...someMedia, all]);
  return inOrder.filter((form) => chosen.includes(formKey(form)));
}

/**
 * The forms in which to make a refused call again, in order. `proven` is what the same model has needed before, in
 * this conversation or another.
 */
export function formsFor<S>(
  refusal: GatewayError,
  draft: Draft<S>,
  remedies: readonly Remedy<S>[],
  proven: Form<S>,
): Form<S>[] {
  if (isAnthropicsOwn(draft)) return [];
  const searched = remedies
    .filter(({ trial }) => trial?.search && hasCause(refusal, trial.search.cause))
    .flatMap((remedy) => suspectsOf(remedy, draft));
  if (!mayYield(refusal)) return searched;
  const changes = remedies.flatMap((remedy) =>
    (remedy.trial?.findings(draft, refusal) ?? []).map((finding) => ({ remedy, finding })),
  );
  const lead = likeliestOf(refusal, draft, changes, proven);
  const hasLead = diagnose(refusal).isNested || lead.length > 0;
  const novelties = draft.context.facts.cloud && !hasLead ? noveltiesOf(draft, remedies) : [];
  return distinct([...searched, ...novelties, ...ladder(draft, changes, lead)]);
}
