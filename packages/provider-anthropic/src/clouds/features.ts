// A remedy may leave out any beta or optional field that a cloud refuses. That must not cost a request its context
// edits, its compaction or its structured outputs. So those are always sent, and if the cloud refuses them, the
// gateway makes a new attempt in which a middleware stands in.
import { type NativeFeature, GatewayError, type MessagesRequest, type ModelFacts } from '@turnout/core';
import { betasIn, type Draft, defined, diagnose, hasCause, lenient, refusesField } from '@turnout/core/kit';
import { withBetas } from '../headers.ts';

/** Something that a request may rely on, and that a middleware can provide in the cloud's place. */
interface Feature {
  name: string;
  middleware: string;
  /** The request's fields and the beta by which a cloud's refusal may name it. */
  fields: string[];
  beta?: RegExp;
  isUsed: (request: MessagesRequest) => boolean;
  isOffered: (facts: ModelFacts) => boolean;
  /** The facts of a model that lacks it. */
  without: (facts: ModelFacts) => ModelFacts;
}

/** Claude Code sends an edit that keeps all thinking, which changes nothing. */
function activeEdits({ context_management, thinking }: MessagesRequest): string[] {
  return (context_management?.edits ?? [])
    .filter(({ keep }) => keep !== 'all' && lenient.record(keep).type !== 'all')
    .map(({ type }) => type)
    .filter((type) => type !== 'clear_thinking_20251015' || thinking?.type !== 'disabled');
}

function contextFeature(type: NativeFeature, middleware: string, beta: RegExp): Feature {
  const isEdit = type !== 'summarize';
  return {
    name: isEdit ? type : 'compaction',
    middleware,
    fields: [isEdit ? 'context_management' : 'compaction'],
    beta,
    isUsed: (request) => (isEdit ? activeEdits(request).includes(type) : request.compaction != null),
    isOffered: ({ native }) => native?.includes(type) === true,
    without: (facts) => ({ ...facts, native: facts.native?.filter((other) => other !== type) }),
  };
}

export function usesStructuredOutputs({ output_config, tools }: MessagesRequest): boolean {
  return Boolean(output_config?.format || tools?.some(({ strict }) => strict));
}

const STRUCTURED_OUTPUTS: Feature = {
  name: 'output_config.format or strict tools',
  middleware: 'guarantees',
  fields: ['format', 'strict'],
  isUsed: usesStructuredOutputs,
  isOffered: ({ structuredOutputs }) => structuredOutputs !== false,
  without: (facts) => ({ ...facts, structuredOutputs: false }),
};

const FEATURES: Feature[] = [
  contextFeature('clear_tool_uses_20250919', 'contextEditor', /^context-management-/),
  contextFeature('clear_thinking_20251015', 'contextEditor', /^context-management-/),
  contextFeature('compact_20260112', 'compactor', /^compact-/),
  contextFeature('summarize', 'compactor', /^compact-/),
  STRUCTURED_OUTPUTS,
];

const adviceFor = ({ name, middleware }: Feature): string =>
  `The cloud that serves this model does not take ${name}. Add ${middleware}() to the gateway, or use another model.`;

const usedBy = (request: MessagesRequest): Feature[] => FEATURES.filter(({ isUsed }) => isUsed(request));

function betasFor(features: readonly Feature[], { context }: Draft): string[] {
  const betas = betasIn(context.headers['anthropic-beta']);
  return betas.filter((name) => features.some(({ beta }) => beta?.test(name)));
}

/** Refuses a request that uses a feature which the model is known to lack, and for which no middleware stood in. */
export function refuseLackingFeatures({ request, context }: Draft): void {
  const lacking = usedBy(request).find(({ isOffered }) => !isOffered(context.facts));
  if (lacking) throw new GatewayError(400, adviceFor(lacking), { code: 'unsupported' });
}

/** `draft`, with whatever its remedies have taken from the features that `given` uses. */
export function withFeaturesKept<S>(draft: Draft<S>, given: Draft<S>): Draft<S> {
  const used = draft === given ? [] : usedBy(given.request);
  if (used.length === 0) return draft;
  const { request, context } = draft;
  const { context_management, tools } = given.request;
  const strict = new Set(tools?.filter((tool) => tool.strict).map(({ name }) => name));
  const betas = [...betasIn(context.headers['anthropic-beta']), ...betasFor(used, given)];
  return {
    ...draft,
    request: {
      ...request,
      ...(activeEdits(given.request).length > 0 && { context_management }),
      tools: request.tools?.map((tool) => (strict.has(tool.name) ? { ...tool, strict: true } : tool)),
    },
    context: { ...context, headers: withBetas(context.headers, betas) },
  };
}

/** A refusal that no remedy cured. If one of the request's features may be its cause, it says to try without them. */
export function blamingFeatures(error: unknown, given: Draft): unknown {
  if (!(error instanceof GatewayError) || error.status !== 400 || error.body === undefined) return error;
  const used = usedBy(given.request);
  const diagnosis = diagnose(error);
  const { causes, isNested } = diagnosis;
  const named = used.filter(
    (feature) =>
      refusesField(error, ...feature.fields) ||
      betasFor([feature], given).some((beta) => diagnosis.names(beta)),
  );
  const isVague = !isNested && [...causes].every((cause) => cause === 'invalid');
  const guessed = hasCause(error, 'beta') ? used.filter(({ beta }) => beta) : isVague ? used : [];
  const blamed = named.length > 0 ? named : guessed;
  if (blamed.length === 0) return error;

  const { native, structuredOutputs } = given.context.facts;
  const facts = blamed.reduce<ModelFacts>(
    (left, { without }) => without(left),
    defined({ native, structuredOutputs }),
  );
  return new GatewayError(400, [error.message, ...named.map(adviceFor)].join(' '), {
    ...Object.fromEntries(Object.entries(error)),
    // A fallback may have the feature.
    code: named.length > 0 ? 'unsupported' : error.code,
    corrected: { facts, scope: named.length > 0 ? 'everyone' : 'conversation' },
  });
}
