import type { ContentBlock, Message } from '@turnout/core';
import type { HistoryMeter } from '@turnout/core/internal';
import { arrivalsOf, clearedContent, type Pair } from './tool-pairs.ts';
import type { ClearToolUsesEdit } from './types.ts';

const DEFAULT_TRIGGER = { type: 'input_tokens', value: 100_000 } as const;
const DEFAULT_KEEP = 3;

export interface ToolCut {
  /** Each block that changes, and what it becomes. */
  replacements: Map<ContentBlock, ContentBlock>;
  uses: number;
  tokens: number;
}

export interface ReplaySettings {
  meter: HistoryMeter;
  placeholder: string;
  /** The tokens that another edit removed as each message arrived, by its index. */
  freedAt: ReadonlyMap<number, number>;
}

type Change = [from: ContentBlock, to: ContentBlock, role: Message['role']];

/** Returns a function that gives the changes that clear one pair. */
function clearer(edit: ClearToolUsesEdit, placeholder: string): (pair: Pair) => Change[] {
  const excluded = new Set<unknown>(edit.exclude_tools);
  const inputs = edit.clear_tool_inputs ?? false;
  const listed = new Set<unknown>(typeof inputs === 'boolean' ? [] : inputs);
  // A call that reports its progress has several results.
  const emptied = new Set<ContentBlock>();
  return ({ call, result }) => {
    if (excluded.has(call.name)) return [];
    const changes: Change[] = [];
    const content = clearedContent(result, placeholder);
    if (content !== undefined) {
      const role = result.type === 'tool_result' ? 'user' : 'assistant';
      changes.push([result, { ...result, content } as ContentBlock, role]);
    }
    if ((inputs === true || listed.has(call.name)) && !emptied.has(call)) {
      emptied.add(call);
      changes.push([call, { ...call, input: {} }, 'assistant']);
    }
    return changes;
  };
}

/**
 * Replays the history, and moves the cut at each point where the edited prompt was over the trigger. Every
 * decision rests on the messages before it, so a longer history repeats the steps of a shorter one.
 */
export async function cutToolUses(
  messages: readonly Message[],
  edit: ClearToolUsesEdit,
  { meter, placeholder, freedAt }: ReplaySettings,
): Promise<ToolCut> {
  const trigger = edit.trigger ?? DEFAULT_TRIGGER;
  const byTokens = trigger.type === 'input_tokens';
  const keep = Math.max(1, edit.keep?.value ?? DEFAULT_KEEP);
  const least = edit.clear_at_least?.value ?? -Infinity;
  const clear = clearer(edit, placeholder);

  const cut: ToolCut = { replacements: new Map(), uses: 0, tokens: 0 };
  const pairs: Pair[] = [];
  let unedited = byTokens ? await meter.head() : 0;
  let cutAt = 0;
  // The next step holds the pairs from `cutAt` to `pricedTo`. It is kept while it frees too little, so that
  // no pair is priced twice.
  let pricedTo = 0;
  let step = { changes: [] as Change[], uses: 0, tokens: 0 };

  for (const [index, arrival] of arrivalsOf(messages).entries()) {
    for (const pair of arrival.pairs) pairs.push(pair);
    if (byTokens) unedited += (await meter.advance(arrival.message)) - (freedAt.get(index) ?? 0);
    const level = byTokens ? unedited - cut.tokens : pairs.length - cutAt;
    if (!arrival.settled || level <= trigger.value) continue;

    for (; pricedTo < pairs.length - keep; pricedTo++) {
      const changes = clear(pairs[pricedTo] as Pair);
      if (changes.length > 0) step.uses++;
      for (const [from, to, role] of changes) {
        step.tokens += await meter.size({ role, content: [from] });
        step.tokens -= await meter.size({ role, content: [to] });
      }
      step.changes.push(...changes);
    }
    if (step.tokens < least) continue;
    for (const [from, to] of step.changes) cut.replacements.set(from, to);
    cut.uses += step.uses;
    cut.tokens += step.tokens;
    cutAt = pricedTo;
    step = { changes: [], uses: 0, tokens: 0 };
  }
  return cut;
}
