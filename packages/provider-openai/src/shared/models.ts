import type { Effort, ModelFacts } from '@turnout/core';
import { gptVersion } from '@turnout/core/kit';

const TO_HIGH: Effort[] = ['low', 'medium', 'high'];
const TO_XHIGH: Effort[] = [...TO_HIGH, 'xhigh'];
const TO_MAX: Effort[] = [...TO_XHIGH, 'max'];

/** The window is the limit on input: a model sold as 400,000 tokens keeps 128,000 of them for its output. */
type Row = [ids: string, contextWindow: number, maxOutputTokens: number | undefined, efforts: Effort[]];

const OPENAI: Row[] = [
  ['gpt-6.3-astra gpt-6.2-astra gpt-6.2-sol gpt-6.1-sol gpt-6-astra', 272_000, 128_000, TO_MAX],
  ['gpt-6.1-terra gpt-6-sol gpt-6-luna', 272_000, 128_000, ['none', ...TO_MAX]],
  ['gpt-5.6-sol gpt-5.6-terra gpt-5.6-luna', 272_000, 128_000, ['none', ...TO_MAX]],
  ['gpt-5.6-cyber', 272_000, 128_000, TO_MAX],
  ['gpt-5.5-pro gpt-5.4-pro', 922_000, 128_000, ['medium', 'high', 'xhigh']],
  ['gpt-5.5 gpt-5.4 gpt-5.4-mini gpt-5.4-nano', 272_000, 128_000, ['none', ...TO_XHIGH]],
  ['gpt-5.3-codex gpt-5.2', 272_000, 128_000, ['none', ...TO_XHIGH]],
  ['gpt-5.2-pro', 272_000, 128_000, ['medium', 'high', 'xhigh']],
  ['gpt-5.1', 272_000, 128_000, ['none', ...TO_HIGH]],
  ['gpt-5 gpt-5-mini gpt-5-nano', 272_000, 128_000, ['minimal', ...TO_HIGH]],
  ['gpt-5-pro', 272_000, 128_000, ['high']],
  ['o3 o3-pro', 200_000, 100_000, TO_HIGH],
  ['gpt-4.1 gpt-4.1-mini gpt-4.1-nano', 1_047_576, 32_768, []],
  ['gpt-4o gpt-4o-mini', 128_000, 16_384, []],
];

const CODEX: Row[] = [
  ['gpt-6.2-sol gpt-6.1-sol gpt-6.1-terra', 500_000, 128_000, TO_MAX],
  ['gpt-6.3-astra gpt-6.2-astra gpt-6-astra gpt-6-sol gpt-6-luna', 272_000, 128_000, TO_MAX],
  ['gpt-5.6-sol gpt-5.6-terra gpt-5.6-luna', 272_000, 128_000, TO_MAX],
  ['gpt-5.5', 272_000, undefined, TO_XHIGH],
];

const SNAPSHOT_DATE = /-\d{4}-\d{2}-\d{2}$/;

/** An effort suffix is no part of a model's id, and in `-codex-max` the last word is no effort suffix. */
const OUTSIDE_FAMILY = /-(none|minimal|low|medium|x?high|max|codex|pro)$|-chat/;

/** Every model from GPT-5.6 on takes the levels up to `max`. The limits of one that is not listed are unknown. */
function familyFacts(id: string): ModelFacts | undefined {
  return gptVersion(id) >= 506 && !OUTSIDE_FAMILY.test(id) ? { efforts: TO_MAX, vision: true } : undefined;
}

function lookUpIn(rows: Row[]): (id: string) => ModelFacts | undefined {
  const table = new Map<string, ModelFacts>();
  for (const [ids, contextWindow, maxOutputTokens, efforts] of rows) {
    const facts = { contextWindow, ...(maxOutputTokens && { maxOutputTokens }), efforts, vision: true };
    for (const id of ids.split(' ')) table.set(id, facts);
  }
  return (id) => table.get(id) ?? table.get(id.replace(SNAPSHOT_DATE, '')) ?? familyFacts(id);
}

/** The facts of a model of OpenAI's API, or of a dated snapshot of it. */
export const openaiFacts = lookUpIn(OPENAI);
/** The same ids have other limits on the ChatGPT backend. */
export const codexFacts = lookUpIn(CODEX);

/** How a GPT model wants its Responses request. Each trait began with one version and has stayed since. */
export interface Traits {
  /** It labels its messages as commentary or final answer, and wants the labels back. */
  phases: boolean;
  /** It can be given tools in the middle of a conversation. */
  toolSearch: boolean;
  /** It reads `instructions` after the input, where they defeat the cache. */
  lateInstructions: boolean;
}

export function traitsOf(id: string): Traits {
  const version = gptVersion(id);
  return {
    phases: version >= 504 || id.startsWith('gpt-5.3-codex'),
    toolSearch: version >= 504 && !id.includes('-nano'),
    lateInstructions: version >= 602,
  };
}
