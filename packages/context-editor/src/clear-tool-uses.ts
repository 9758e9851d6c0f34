import type { ContentBlock, Message } from '@turnout/core';
import type { HistoryMeter } from '@turnout/core/kit';
import { isNear } from './memory-warning.ts';
import { arrivalsOf, clearedContent, type Pair } from './tool-pairs.ts';
import type { ClearToolUsesEdit } from './types.ts';

const DEFAULT_TRIGGER = { type: 'input_tokens', value: 100_000 } as const;
const DEFAULT_KEEP = 3;

export interface ToolCut {
  /** What each cleared block becomes. */
  replacements: Map<ContentBlock, ContentBlock>;
  uses: number;
  tokens: number;
  /** The index of the message at which the next clearing came near. A model with a memory tool is warned there. */
  warnAt: number | undefined;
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
  const inputs = edit.clear_tool_inputs ?? false;
  const listed = new Set<unknown>(typeof inputs === 'boolean' ? [] : inputs);
  // A call that reports its progress has several results, and its input must be emptied only once.
  const emptied = new Set<ContentBlock>();
  return ({ call, result }) => {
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
 * The changes that move the cut forward once. A step that frees too little is extended later, so no pair is
 * measured twice.
 */
interface Step {
  changes: Change[];
  uses: number;
  tokens: number;
}

async function extend(step: Step, changes: readonly Change[], meter: HistoryMeter): Promise<void> {
  if (changes.length > 0) step.uses++;
  for (const [from, to, role] of changes) {
    step.tokens += await meter.size({ role, content: [from] });
    step.tokens -= await meter.size({ role, content: [to] });
  }
  step.changes.push(...changes);
}

/**
 * Replays the history, and moves the cut at each point where the edited prompt was over the trigger. Every
 * decision depends only on the messages before it, so a longer history repeats the steps of a shorter one.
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
  const excluded = new Set<unknown>(edit.exclude_tools);
  const clear = clearer(edit, placeholder);

  const cut: ToolCut = { replacements: new Map(), uses: 0, tokens: 0, warnAt: undefined };
  const pairs: Pair[] = [];
  let unedited = byTokens ? await meter.head() : 0;
  // The pairs before `cutAt` are cleared, and those from there to `stepTo` are in the next step.
  let cutAt = 0;
  let stepTo = 0;
  let step: Step = { changes: [], uses: 0, tokens: 0 };
  let lastClearable = -1;
  const level = (): number => (byTokens ? unedited - cut.tokens : pairs.length - cutAt);
  /** What each round of tool calls added to the level. */
  const rounds: number[] = [];
  let before = { level: level(), pairs: 0 };

  async function moveCut(): Promise<void> {
    for (; stepTo < pairs.length - keep; stepTo++) {
      const pair = pairs[stepTo] as Pair;
      if (!excluded.has(pair.call.name)) await extend(step, clear(pair), meter);
    }
    if (step.tokens < least) return;
    for (const [from, to] of step.changes) cut.replacements.set(from, to);
    // Clearing already changes the prompt before the warning, so removing the warning costs no cache hits.
    if (step.uses > 0) cut.warnAt = undefined;
    cut.uses += step.uses;
    cut.tokens += step.tokens;
    cutAt = stepTo;
    step = { changes: [], uses: 0, tokens: 0 };
  }

  for (const [index, { message, pairs: completed, settled }] of arrivalsOf(messages).entries()) {
    for (const pair of completed) {
      if (!excluded.has(pair.call.name)) lastClearable = pairs.length;
      pairs.push(pair);
    }
    if (byTokens) unedited += (await meter.advance(message)) - (freedAt.get(index) ?? 0);
    if (!settled) continue;
    if (pairs.length > before.pairs) rounds.push(level() - before.level);
    if (level() > trigger.value) await moveCut();
    before = { level: level(), pairs: pairs.length };
    const canWarn = message.role === 'user' && lastClearable >= cutAt;
    if (canWarn && isNear(before.level, trigger.value, rounds)) cut.warnAt ??= index;
  }
  return cut;
}
