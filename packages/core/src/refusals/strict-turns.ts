import type { ContentBlock, Message } from '../spec/messages.ts';
import { blocksOf } from '../history/blocks.ts';
import { mayBeRefusal, wordsOf } from './refusal.ts';
import type { Remedy } from './remedies.ts';

const OUT_OF_TURN =
  /(must|should|have to|needs? to) alternate|alternating|tool result.{0,40}in the same turn|tool\W.{0,20}must be followed by an? \W?assistant|role\W{1,3}user\W{1,3}after (role\W{1,3})?\W?tool|(successive|consecutive) (user|assistant|messages)|user\W{1,3}(message|turn) (cannot|can't|must not) (follow|come after)|expected (role )?\W?assistant\W.{0,40}(got|found|received) (role )?\W?user/i;
const BETWEEN: Message = { role: 'assistant', content: 'OK.' };

const isResult = (block: ContentBlock): boolean => block.type === 'tool_result';

/** A history in which the user and the assistant take turns, and the assistant speaks after every tool result. */
function inTurns(messages: readonly Message[]): Message[] {
  const runs: { role: 'user' | 'assistant'; content: ContentBlock[] }[] = [];
  for (const message of messages) {
    const role = message.role === 'assistant' ? 'assistant' : 'user';
    const blocks = blocksOf(message.content);
    const last = runs.at(-1);
    if (last?.role === role) for (const block of blocks) last.content.push(block);
    else if (blocks.length > 0) runs.push({ role, content: [...blocks] });
  }
  return runs.flatMap((run): Message[] => {
    const results = run.content.filter(isResult);
    if (results.length === 0 || results.length === run.content.length) return [run];
    const said = run.content.filter((block) => !isResult(block));
    return [{ role: 'user', content: results }, BETWEEN, { role: 'user', content: said }];
  });
}

/** The model's template wants the roles to alternate, and counts no tool result as the user's turn. */
export const strictTurns: Remedy<unknown, true> = {
  name: 'strict-turns',
  known: (facts) => facts.strictTurns || undefined,
  recognise(refusal, { request: { messages }, context }) {
    if (context.stated?.strictTurns !== undefined) return undefined;
    if (!mayBeRefusal(refusal) || !OUT_OF_TURN.test(wordsOf(refusal))) return undefined;
    const rolesOf = (list: readonly Message[]): string => list.map(({ role }) => role).join();
    return rolesOf(inTurns(messages)) !== rolesOf(messages) || undefined;
  },
  apply(draft) {
    if (draft.context.stated?.strictTurns === false) return draft;
    return { ...draft, request: { ...draft.request, messages: inTurns(draft.request.messages) } };
  },
  setting: () => 'strictTurns: true',
};
