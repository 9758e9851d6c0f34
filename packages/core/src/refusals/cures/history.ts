import { blocksOf, isBlank, mapBlocks, mapChanged, systemReminder } from '../../history/blocks.ts';
import type { ContentBlock, Message, MessagesRequest } from '../../spec/messages.ts';
import { digest } from '../../spec/values.ts';
import { hasCause } from '../diagnose.ts';
import {
  type Draft,
  isAnthropicsOwn,
  type Remedy,
  type TrialStep,
  withFacts,
  withFields,
} from '../remedy.ts';
import type { Cause } from '../table/row.ts';

const BETWEEN: Message = { role: 'assistant', content: 'OK.' };
const PLAIN_ID = /^[A-Za-z0-9]{9}$/;

const isResult = (block: ContentBlock): boolean => block.type === 'tool_result';

/** A history in which the user and the assistant take turns, and the assistant speaks after every tool result. */
function inTurns(messages: Message[]): Message[] {
  const runs: { role: 'user' | 'assistant'; content: ContentBlock[] }[] = [];
  for (const message of messages) {
    const role = message.role === 'assistant' ? 'assistant' : 'user';
    const blocks = blocksOf(message.content);
    const last = runs.at(-1);
    if (last?.role === role) for (const block of blocks) last.content.push(block);
    else if (blocks.length > 0) runs.push({ role, content: [...blocks] });
  }
  const turns = runs.flatMap((run): Message[] => {
    const results = run.content.filter(isResult);
    if (results.length === 0 || results.length === run.content.length) return [run];
    const said = run.content.filter((block) => !isResult(block));
    return [{ role: 'user', content: results }, BETWEEN, { role: 'user', content: said }];
  });
  const isSame =
    turns.length === messages.length && turns.every(({ role }, at) => role === messages[at]?.role);
  return isSame ? messages : turns;
}

function withSystemAsUser(messages: Message[]): Message[] {
  return mapChanged(messages, (message): Message | undefined => {
    if (message.role !== 'system') return message;
    const content = blocksOf(message.content).map((block) =>
      block.type === 'text' ? { ...block, text: systemReminder(block.text) } : block,
    );
    return content.length > 0 ? { role: 'user', content } : undefined;
  });
}

function withPlainIds(messages: Message[]): Message[] {
  return mapBlocks(messages, (block) => {
    const field = isResult(block) ? 'tool_use_id' : 'id';
    if (!(isResult(block) || block.type === 'tool_use') || PLAIN_ID.test(block[field])) return block;
    return { ...block, [field]: digest(block[field], 9) };
  });
}

function withoutEmptyContent(messages: Message[]): Message[] {
  return mapBlocks(messages, (block) => {
    if (block.type !== 'tool_result') return isBlank(block) ? undefined : block;
    const isEmpty = blocksOf(block.content).every(isBlank);
    return isEmpty ? { ...block, content: '[No output]' } : block;
  });
}

function withThinkingBesideCalls({ messages, thinking }: MessagesRequest): Message[] {
  if (thinking?.type === 'disabled') return messages;
  return mapChanged(messages, (message): Message => {
    const blocks = blocksOf(message.content);
    const types = blocks.map(({ type }) => type);
    if (!types.includes('tool_use') || types.includes('thinking')) return message;
    return { ...message, content: [{ type: 'thinking', thinking: '', signature: '' }, ...blocks] };
  });
}

function describedTools({ tools }: MessagesRequest): MessagesRequest['tools'] {
  return (
    tools &&
    mapChanged(tools, (tool) =>
      tool.input_schema && !tool.description ? { ...tool, description: tool.name } : tool,
    )
  );
}

interface Reshaping<Field extends 'messages' | 'tools'> {
  name: string;
  cause: Cause;
  summary: string;
  step?: TrialStep;
  field: Field;
  /** The new value of the field, or the same object when it has the wanted shape. */
  reshape(request: MessagesRequest): MessagesRequest[Field];
}

/** A remedy that gives the same prompt another shape. It loses nothing, so its lesson is for everyone. */
function reshaping<Field extends 'messages' | 'tools'>(how: Reshaping<Field>): Remedy<unknown, true> {
  const { name, cause, summary, step = 'shape', field } = how;
  const matters = ({ request }: Draft): boolean => how.reshape(request) !== request[field];
  return {
    name,
    recognise: (refusal, draft) =>
      (hasCause(refusal, cause) && !isAnthropicsOwn(draft) && matters(draft)) || undefined,
    apply: (draft) => withFields(draft, { [field]: how.reshape(draft.request) }),
    summary: () => summary,
    scope: () => 'everyone',
    trial: { step, findings: (draft) => (matters(draft) ? [true] : []) },
  };
}

const alternating = reshaping({
  name: 'strict-turns',
  cause: 'strict-turns',
  summary: 'roles in turns',
  field: 'messages',
  reshape: ({ messages }) => inTurns(messages),
});

/** The model's template wants the roles to alternate, and counts no tool result as the user's turn. */
const strictTurns: Remedy<unknown, true> = {
  ...alternating,
  isStated: ({ context }) => context.stated.strictTurns !== undefined,
  known: (facts) => facts.strictTurns || undefined,
  apply: (draft) => withFacts(alternating.apply(draft, true), { strictTurns: true }),
  setting: () => 'strictTurns: true',
};

export const historyRemedies: Remedy[] = [
  reshaping({
    name: 'late-system',
    cause: 'late-system',
    summary: 'late system messages as user text',
    field: 'messages',
    reshape: ({ messages }) => withSystemAsUser(messages),
  }),
  reshaping({
    name: 'empty-content',
    cause: 'empty-content',
    summary: 'no empty content',
    field: 'messages',
    reshape: ({ messages }) => withoutEmptyContent(messages),
  }),
  strictTurns,
  reshaping({
    name: 'call-ids',
    cause: 'call-id',
    summary: 'call ids of nine characters',
    field: 'messages',
    reshape: ({ messages }) => withPlainIds(messages),
  }),
  reshaping({
    name: 'tool-descriptions',
    cause: 'tool-description',
    summary: 'a description on each tool',
    field: 'tools',
    reshape: describedTools,
  }),
  reshaping({
    name: 'reasoning-wanted',
    cause: 'reasoning-wanted',
    summary: 'thinking beside every tool call',
    step: 'addition',
    field: 'messages',
    reshape: withThinkingBesideCalls,
  }),
];
