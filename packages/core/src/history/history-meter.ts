import { setImmediate as nextTurn } from 'node:timers/promises';
import { isOverdue } from '../helpers/pace.ts';
import type { TokenCounter } from '../spec/exchange.ts';
import type { Message, Prompt, Tool } from '../spec/messages.ts';
import { foundNames, toolsNamedIn } from './deferred-tools.ts';

/** Measures a prompt from its start, so that no figure depends on what comes later. */
export interface HistoryMeter {
  /** The system text, and the tools that were there from the start. */
  head(): Promise<number>;
  /** One message, as the provider would send it. */
  size(message: Message): Promise<number>;
  /** What the next message adds to the prompt: itself, and the deferred tools that it finds. */
  advance(message: Message): Promise<number>;
}

/** `count` is an exchange's `measure`. */
export function historyMeter(prompt: Prompt, count: TokenCounter): HistoryMeter {
  // Claude Code lists a deferred tool only once it is found. Counting it in the head would change earlier figures.
  const deferred = prompt.tools?.filter((tool) => tool.defer_loading) ?? [];
  const named = foundNames(deferred.length > 0 ? prompt.messages : []);
  const later = new Map<unknown, Tool>(
    deferred.filter((tool) => named.has(tool.name)).map((tool) => [tool.name, tool]),
  );
  const tools = prompt.tools?.filter((tool) => later.get(tool.name) !== tool);

  async function size(message: Message): Promise<number> {
    // Counting a short message never yields to the event loop, and a history may have thousands.
    if (isOverdue()) await nextTurn();
    return count({ messages: [message] });
  }

  async function advance(message: Message): Promise<number> {
    let tokens = await size(message);
    for (const name of later.size > 0 ? toolsNamedIn(message) : []) {
      const tool = later.get(name);
      if (tool && later.delete(name)) tokens += await count({ tools: [tool], messages: [] });
    }
    return tokens;
  }

  return { head: () => count({ system: prompt.system, tools, messages: [] }), size, advance };
}
