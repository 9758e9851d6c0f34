import type { Effort, MessagesRequest } from '../spec/messages.ts';
import type { ProviderContext } from '../spec/provider.ts';
import { nearestEffort } from '../helpers/effort.ts';
import { EFFORTS } from '../helpers/effort.ts';
import { isBadRequest, wordsOf } from './refusal.ts';
import { type Remedy, withFacts } from './remedies.ts';

interface Finding {
  /** The levels that the host may take. */
  efforts: Effort[];
  /** Set when the host refused one level and listed none: that level, and the safest one in its place. */
  swap?: [refused: Effort, instead: Effort | undefined];
  /** Which requests the refusal is about. */
  scope: 'all' | 'with tools' | 'this one';
}

const NAMES_EFFORT =
  /(?<!best.)effort|(not|n't) support (thinking|reasoning)\b(?! mode)|(reasoning|think|thinking)[_ ]?(value|level)|valid levels|unsupported value\W{1,4}(none|minimal|low|medium|x?high|max)\W is not|(parameter|argument|field|property)\w*( supplied)?\W{1,4}(reasoning|output_config)(?![\w.])|\b(reasoning|output_config)\W{1,12}(extra inputs|is (not |un)supported)/i;
/** The reasoning of earlier turns, and the tools, have fields of the same names. */
const ELSEWHERE = /\b(messages|input|tools)(\.|\[|["'], ?)\d|schema|tool_choice/i;
const LEVEL = new RegExp(
  `(?<![\\w/.-])(${EFFORTS.join('|')}|${EFFORTS.join('|').toUpperCase()})(?![\\w-])`,
  'g',
);
const BLAMED =
  /(not support|n't support|\bgot|received|variant|(invalid|unsupported) (\w+ )?value|\binput)\W{1,4}$/i;
const BLAMES_VALUE = /\b(value|level)\b|invalid (reasoning.)?effort/i;
const SAFEST: Partial<Record<Effort, Effort>> = { none: 'low', minimal: 'low', xhigh: 'high', max: 'high' };

const isFixed = ({ effortBy, stated }: ProviderContext): boolean =>
  effortBy === 'operator' || stated?.efforts !== undefined;

function scopeOf(words: string): Finding['scope'] {
  if (/\btools\b/i.test(words)) return 'with tools';
  return /\b(when|while|unless|together|both)\b/i.test(words) ? 'this one' : 'all';
}

function withEffort(request: MessagesRequest, effort: Effort | undefined): MessagesRequest {
  const { effort: before, ...others } = request.output_config ?? {};
  if (effort === (before ?? undefined)) return request;
  const config = effort ? { ...others, effort } : others;
  return { ...request, output_config: Object.keys(config).length > 0 ? config : undefined };
}

/** The host refuses the effort field, or the level in it. */
export const refusedEffort: Remedy<unknown, Finding> = {
  name: 'effort',
  fields: ['reasoning_effort', 'reasoning', 'output_config', 'think'],
  recognise(refusal, { request, context }) {
    const words = wordsOf(refusal);
    const sent = request.output_config?.effort ?? undefined;
    const known = context.facts.efforts ?? EFFORTS;
    // A provider may make an effort of the request's `thinking`.
    if (!(sent || request.thinking) || known.length === 0 || isFixed(context)) return undefined;
    if (!isBadRequest(refusal) || !NAMES_EFFORT.test(words) || ELSEWHERE.test(words)) return undefined;

    const named = Array.from(words.matchAll(LEVEL), ({ 0: word, index }) => ({
      word: word.toLowerCase(),
      index,
    }));
    const blamed = named.find(({ index }) => BLAMED.test(words.slice(0, index)))?.word ?? sent;
    const listed = EFFORTS.filter((level) => level !== blamed && named.some(({ word }) => word === level));
    const scope = scopeOf(words);
    if (listed.length > 0) return { efforts: listed, scope };
    const refused = EFFORTS.find((level) => level === blamed);
    if (!refused || !(named.length > 0 || BLAMES_VALUE.test(words))) return { efforts: [], scope };
    return { efforts: known.filter((level) => level !== refused), swap: [refused, SAFEST[refused]], scope };
  },
  apply(draft, { efforts, swap, scope }) {
    const { request, context } = draft;
    if (isFixed(context) || (scope === 'with tools' && !request.tools?.length)) return draft;
    const wanted = request.output_config?.effort ?? undefined;
    if (swap) {
      const cured = wanted === swap[0] ? { ...draft, request: withEffort(request, swap[1]) } : draft;
      const left = context.facts.efforts?.filter((level) => level !== swap[0]);
      return left ? withFacts(cured, { efforts: left }) : cured;
    }
    const nearest = wanted && nearestEffort(wanted, efforts);
    // A host that lists only `none` reasons by default, which is nearer to any other level.
    const keepsDefault = nearest === 'none' && wanted !== 'none' && scope === 'all';
    return withFacts(
      { ...draft, request: withEffort(request, keepsDefault ? undefined : nearest) },
      { efforts },
    );
  },
  setting: ({ efforts, scope }) => (scope === 'this one' ? undefined : `efforts: [${efforts.join(', ')}]`),
};
