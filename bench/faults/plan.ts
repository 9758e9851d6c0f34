import * as fc from 'fast-check';

/** Routes that have a healthy second target, and so must survive a failure that comes before any content. */
export const SPARED = ['pool', 'claude-spared'] as const;
const ROUTES = [
  'responses',
  'codex',
  'chat',
  'ollama',
  'anthropic',
  'gemini',
  'claude-unmapped',
  ...SPARED,
] as const;

/** After these the upstream never finishes its answer. */
export const UNFINISHED = ['reset', 'stall', 'cut', 'mutated and cut'] as const;
const FAULTS = ['status', 'broken', 'error', 'misordered', 'odd', 'mutated', ...UNFINISHED] as const;

/** One request of the run. It travels in the prompt, so the upstream needs no state. */
export interface Plan {
  id: number;
  /** The endpoint that is asked. */
  client: 'messages' | 'responses' | 'chat';
  route: (typeof ROUTES)[number];
  fault: 'none' | (typeof FAULTS)[number];
  /** Where the fault strikes, from 0 to 999. It is always before the last word. */
  at: number;
  /** A slip of the model, for a repair to mend. */
  slip: 'none' | 'think tags' | 'call as text';
  /** Whether the host refuses the output cap, for a remedy to lower. */
  hasCeiling: boolean;
  manner: 'normal' | 'slow' | 'leaves';
  stream: boolean;
}

export const [ASKED_CAP, CEILING] = [7777, 4096];

const isPassed = ({ route }: Plan): boolean => route.startsWith('claude');

/** Whether the client gets the upstream's own bytes. For an OpenAI client, passthrough translates them. */
export const isRelayed = (plan: Plan): boolean => isPassed(plan) && plan.client === 'messages';

export const wordsOf = ({ id }: Plan): string[] =>
  Array.from({ length: 12 }, (_, index) => ` é${id}.${index}`);

export async function plansOf(seed: number, numRuns: number): Promise<Plan[]> {
  const arbitrary = fc.record({
    client: fc.constantFrom('messages', 'messages', 'responses', 'chat'),
    route: fc.constantFrom(...ROUTES),
    fault: fc.constantFrom('none', 'none', 'none', 'mutated', 'mutated', ...FAULTS),
    at: fc.nat(999),
    slip: fc.constantFrom('none', 'none', 'think tags', 'call as text'),
    hasCeiling: fc.constantFrom(false, false, false, true),
    manner: fc.constantFrom('normal', 'normal', 'normal', 'normal', 'slow', 'leaves'),
    stream: fc.constantFrom(true, true, false),
  });
  const plans = await fc.sample(fc.noBias(arbitrary), { seed, numRuns });
  // Nothing is repaired or remedied on passthrough, and a slip is judged only in words that came in order.
  return plans.map((drawn, id) => {
    const plan = { ...drawn, id };
    if (isPassed(plan)) return { ...plan, slip: 'none', hasCeiling: false };
    return plan.fault === 'misordered' ? { ...plan, slip: 'none' } : plan;
  });
}
