import { betasIn } from '../../helpers/betas.ts';
import { mapChanged } from '../../history/blocks.ts';
import type { MessagesRequest } from '../../spec/messages.ts';
import { isRecord } from '../../spec/values.ts';
import { diagnose, hasCause, refusesField } from '../diagnose.ts';
import { type Draft, isAnthropicsOwn, type Remedy, withFields } from '../remedy.ts';
import { betaSuspects, doubtedBetas } from './beta-suspects.ts';

type Holder = Record<string, unknown>;
type Place = 'request' | 'tools' | 'thinking' | 'output_config' | 'cache_control';
/** An optional field, and the kind of object that has it. */
type Hint = [place: Place, field: string];

/** The fields that must not be dropped as hints: they carry meaning, or another remedy handles them. */
const NO_HINTS: Record<Place, string[]> = {
  request: [
    'model',
    'messages',
    'system',
    'tools',
    'tool_choice',
    'max_tokens',
    'stream',
    'stop_sequences',
    'thinking',
    'output_config',
    'output_format',
    'temperature',
    'top_p',
    'top_k',
    'cache_control',
    'compaction',
    'container',
    'inference_geo',
    'mcp_servers',
  ],
  tools: [
    'type',
    'name',
    'description',
    'input_schema',
    'cache_control',
    'defer_loading',
    'removed',
    'allowed_callers',
  ],
  thinking: ['type', 'budget_tokens'],
  output_config: ['effort', 'format', 'task_budget'],
  cache_control: ['type'],
};
/** The optional fields that every cloud takes. */
const USUAL_HINTS = ['metadata', 'context_management'];
/** Dropped fields and betas are remembered, and a client can send any number of them, so they are bounded. */
const MOST_HINTS = 32;
const PLAIN_NAME = /^[\w.-]{1,64}$/;
const BETA_HEADER = 'anthropic-beta';
/** A host refuses `context_management` without this beta, so the two are dropped together. */
const EDITS_BETA = 'context-management-';

/** Changes each object that may have a cache mark: the request, its tools and its blocks. */
function mapMarked(request: MessagesRequest, change: (holder: Holder) => Holder): MessagesRequest {
  function visit(holder: Holder): Holder {
    let result = change(holder);
    for (const field of ['system', 'tools', 'messages', 'content']) {
      const list = holder[field];
      if (!Array.isArray(list)) continue;
      const changed = mapChanged(list, (item: unknown) => (isRecord(item) ? visit(item) : item));
      if (changed !== list) result = { ...result, [field]: changed };
    }
    return result;
  }
  return visit(request) as MessagesRequest;
}

/** Applies `change` to each object at a place in the request, such as each tool. */
function mapPlace(
  request: MessagesRequest,
  place: Place,
  change: (holder: Holder) => Holder,
): MessagesRequest {
  const inside = (holder: Holder): Holder => {
    const inner = holder[place];
    const changed = isRecord(inner) ? change(inner) : inner;
    return changed === inner ? holder : { ...holder, [place]: changed };
  };
  if (place === 'request') return change(request) as MessagesRequest;
  if (place === 'cache_control') return mapMarked(request, inside);
  if (place !== 'tools') return inside(request) as MessagesRequest;
  // Server tools are skipped, since their fields are settings, such as the domains that a search may use.
  return { ...request, tools: request.tools?.map((tool) => (tool.input_schema ? change(tool) : tool)) };
}

const dropping =
  (field: string) =>
  (holder: Holder): Holder =>
    holder[field] === undefined ? holder : { ...holder, [field]: undefined };

function hintsOf({ request }: Draft): Hint[] {
  const hints = (Object.keys(NO_HINTS) as Place[]).flatMap((place) => {
    const fields = new Set<string>();
    mapPlace(request, place, (holder) => {
      for (const field of Object.keys(holder)) if (holder[field] !== undefined) fields.add(field);
      return holder;
    });
    const optional = [...fields].filter(
      (field) => !NO_HINTS[place].includes(field) && PLAIN_NAME.test(field),
    );
    return optional.map((field): Hint => [place, field]);
  });
  return hints.slice(0, MOST_HINTS);
}

/** The host does not know an optional field of the Messages API. */
export const refusedHints: Remedy<unknown, Hint> = {
  name: 'hints',
  repeats: true,
  recognise(refusal, draft) {
    if (isAnthropicsOwn(draft)) return undefined;
    return hintsOf(draft).findLast(([, field]) => refusesField(refusal, field));
  },
  apply: (draft, [place, field]) => ({ ...draft, request: mapPlace(draft.request, place, dropping(field)) }),
  summary: ([place, field]) => `no ${place === 'request' ? field : `${place}.${field}`}`,
  scope: () => 'everyone',
  trial: {
    step: 'hints',
    findings: hintsOf,
    novelties: (draft) => hintsOf(draft).filter(([, field]) => !USUAL_HINTS.includes(field)),
  },
};

function betasOf({ context }: Draft): string[] {
  return betasIn(context.headers[BETA_HEADER]);
}

const droppableBetas = (draft: Draft): string[] =>
  betasOf(draft)
    .filter((beta) => PLAIN_NAME.test(beta))
    .slice(0, MOST_HINTS);

/** The host refuses one of the client's betas. If it does not say which, ever larger sets of them are left out. */
export const refusedBetas: Remedy<unknown, string> = {
  name: 'betas',
  repeats: true,
  recognise(refusal, draft) {
    if (isAnthropicsOwn(draft) || !hasCause(refusal, 'beta', 'unsupported')) return undefined;
    return droppableBetas(draft).find((beta) => diagnose(refusal).names(beta));
  },
  apply(draft, refused) {
    const headers = { ...draft.context.headers };
    const kept = betasOf(draft).filter((beta) => beta !== refused);
    if (kept.length > 0) headers[BETA_HEADER] = kept.join(',');
    else delete headers[BETA_HEADER];
    const changed = { ...draft, context: { ...draft.context, headers } };
    return refused.startsWith(EDITS_BETA) ? withFields(changed, { context_management: undefined }) : changed;
  },
  summary: (beta) => `no beta ${beta}`,
  scope: () => 'everyone',
  trial: {
    step: 'hints',
    findings: droppableBetas,
    novelties: (draft) => doubtedBetas(droppableBetas(draft)),
    search: {
      cause: 'beta',
      suspects: (draft) => betaSuspects(droppableBetas(draft)),
    },
  },
};

const unmarked = (request: MessagesRequest): MessagesRequest => mapMarked(request, dropping('cache_control'));

/** The host refuses the mark on the request itself, or all cache marks. */
export const cacheMarks: Remedy<unknown, 'request' | 'all'> = {
  name: 'cache-marks',
  fields: ['cache_control'],
  repeats: true,
  recognise(refusal, draft) {
    const { request } = draft;
    if (isAnthropicsOwn(draft) || !refusesField(refusal, 'cache_control')) return undefined;
    if (request.cache_control && diagnose(refusal).words.startsWith('cache_control:')) return 'request';
    return unmarked(request) === request ? undefined : 'all';
  },
  apply: (draft, which) =>
    which === 'all'
      ? { ...draft, request: unmarked(draft.request) }
      : withFields(draft, { cache_control: undefined }),
  summary: (which) => (which === 'all' ? 'no cache marks' : 'no cache_control on the request itself'),
  // A host that accepts cache marks may have refused one misplaced mark, so only this conversation loses them.
  scope: (which) => (which === 'all' ? 'conversation' : 'everyone'),
  trial: { step: 'costly', findings: ({ request }) => (unmarked(request) === request ? [] : ['all']) },
};
