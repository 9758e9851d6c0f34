import { blocksOf, type Message, type Prompt, type TextBlock, type TokenCounter } from '@turnout/core';
import { historyMeter } from '@turnout/core/kit';

function hasResults(message: Message | undefined): boolean {
  return Array.isArray(message?.content) && message.content.some((block) => block.type === 'tool_result');
}

/** Adds the budget to the system text, and the usage so far after each round of tool results. */
export async function withBudgetLines<T extends Prompt>(
  prompt: T,
  window: number,
  count: TokenCounter,
): Promise<T> {
  const budget: TextBlock = { type: 'text', text: `<budget:token_budget>${window}</budget:token_budget>` };
  const system = [...(blocksOf(prompt.system) as TextBlock[]), budget];
  const meter = historyMeter({ ...prompt, system }, count);
  const framing = await meter.size({ role: 'user', content: [] });
  const messages: Message[] = [];
  let used = await meter.head();

  for (const [index, message] of prompt.messages.entries()) {
    used += await meter.advance(message);
    // A round may be spread over several messages, and no text may come between its results.
    if (!hasResults(message) || hasResults(prompt.messages[index + 1])) {
      messages.push(message);
      continue;
    }
    const usage = `Token usage: ${used}/${window}; ${Math.max(0, window - used)} remaining`;
    const line: TextBlock = { type: 'text', text: `<system_warning>${usage}</system_warning>` };
    messages.push({ ...message, content: [...blocksOf(message.content), line] });
    used += (await meter.size({ role: 'user', content: [line] })) - framing;
  }
  return { ...prompt, system, messages };
}
