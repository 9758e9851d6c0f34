import { CHARS_PER_TOKEN } from '../spec/limits.ts';
import type { ContentBlock, Message, MessagesRequest, TextBlock } from '../spec/messages.ts';
import { isRecord } from '../spec/values.ts';
import { blocksOf, mapChanged } from './blocks.ts';

const MEDIA_TOKENS = 1500;
/** The model is told the remaining budget after each tenth of it. */
const REMINDERS = 10;

const line = (words: string): TextBlock => ({ type: 'text', text: `<task_budget>${words}</task_budget>` });

/** A rough count. The budget is only advice, and the figure must not depend on the route's counter. */
function tokensIn(content: string | ContentBlock[] | null | undefined): number {
  let tokens = 0;
  for (const block of blocksOf(content)) {
    if (block.type === 'tool_result') tokens += tokensIn(block.content);
    else if (block.type === 'image' || block.type === 'document') tokens += MEDIA_TOKENS;
    else {
      const text: unknown = block.text ?? block.thinking ?? JSON.stringify(block.input);
      if (typeof text === 'string') tokens += text.length / CHARS_PER_TOKEN;
    }
  }
  return tokens;
}

function hasResults(message: Message | undefined): boolean {
  return message?.role === 'user' && blocksOf(message.content).some(({ type }) => type === 'tool_result');
}

/** Each reminder depends only on the messages before it, so a longer history keeps the prefix of a shorter one. */
function withReminders(messages: Message[], total: number, atStart: number): Message[] {
  let spent = 0;
  let told = 0;
  return mapChanged(messages, (message, index) => {
    if (message.role === 'assistant' || hasResults(message)) spent += tokensIn(message.content);
    const step = spent >= atStart ? Infinity : Math.floor((spent * REMINDERS) / total);
    // A reminder must not come between the tool results of one round.
    if (step <= told || message.role !== 'user' || hasResults(messages[index + 1])) return message;
    told = step;
    const left = Math.round(atStart - spent);
    const words =
      left > 0 ? `About ${left} of ${total} tokens are left.` : 'The budget is spent. Finish now.';
    return { ...message, content: [...blocksOf(message.content), line(words)] };
  });
}

/** Replaces `output_config.task_budget` by text: the budget in the system text, and reminders of what is left. */
export function withBudgetAsText(request: MessagesRequest): MessagesRequest {
  if (!isRecord(request.output_config?.task_budget)) return request;
  const { output_config, ...rest } = request;
  const { task_budget: budget, ...config } = output_config;
  const { total, remaining } = budget as { total: number; remaining?: number | null };
  const words = [
    `This task has a budget of ${total} tokens, for your thinking, your tool calls, their results and your answers.`,
    ...(remaining == null ? [] : [`${remaining} of them were left when this conversation began.`]),
    'Pace your work so that you finish within it.',
  ];
  return {
    ...rest,
    ...(Object.keys(config).length > 0 && { output_config: config }),
    system: [...(blocksOf(request.system) as TextBlock[]), line(words.join(' '))],
    messages: withReminders(request.messages, total, remaining ?? total),
  };
}
