import type { ContentBlock, Message, TextBlock, ToolResultBlock } from '@turnout/core';
import { isRecord, isThinking, shortName, systemReminder } from '@turnout/core/kit';
import { openBlock } from '../saved-blocks.ts';
import { textBlock } from './content.ts';
import { EmbeddedJson } from './embedded-json.ts';

export interface Turn extends Message {
  content: ContentBlock[];
}

export const reminder = (text: string): TextBlock => textBlock(systemReminder(text));

/**
 * Gathers OpenAI's items into turns that Claude accepts: the roles alternate, and the turn after a call begins with
 * its one result. Nothing that is added changes an earlier turn, so each prompt begins with the one before.
 */
export class History {
  readonly system: TextBlock[] = [];
  readonly #turns: Turn[] = [];
  readonly #json = new EmbeddedJson();
  /** How often each call id has been used. */
  readonly #uses = new Map<string, number>();
  /** The results that the assistant's last turn needs, and those of them that each of the client's ids stands for. */
  #results: ToolResultBlock[] = [];
  readonly #resultsById = new Map<string, { results: ToolResultBlock[]; answered: number }>();
  /** What the assistant and the user have said since the last whole pair of turns. */
  #said: ContentBlock[] = [];
  #heard: ContentBlock[] = [];
  #isUsersTurn = false;

  /** Only the leading instructions become the system prompt: a later one would change the start of the prompt. */
  instruct(blocks: readonly ContentBlock[]): void {
    const leads = this.#turns.length + this.#said.length + this.#heard.length === 0;
    for (const block of blocks) {
      if (block.type !== 'text') this.user([block]);
      else if (leads) this.system.push(block);
      else this.user([reminder(block.text)]);
    }
  }

  user(blocks: readonly ContentBlock[]): void {
    for (const block of blocks) this.#heard.push(block);
    this.#isUsersTurn ||= blocks.length > 0;
  }

  assistant(blocks: readonly ContentBlock[]): void {
    if (this.#isUsersTurn && blocks.length > 0) this.#endPair();
    for (const block of blocks) this.#said.push(block);
  }

  /** The block in a string that an earlier reply gave to the client. */
  open(saved: unknown): ContentBlock | undefined {
    return openBlock(saved, this.#json);
  }

  /** The input that a call's `arguments` stand for. Text that is no object is wrapped as Anthropic advises. */
  inputOf(json: string): object {
    const input = json.trim() === '' ? {} : this.#json.parse(json);
    return isRecord(input) ? input : { INVALID_JSON: json };
  }

  call(clientId: string, name: string, input: object): void {
    // Some clients number their calls anew in each turn, and Claude refuses an id that comes twice.
    const uses = this.#uses.get(clientId) ?? 0;
    this.#uses.set(clientId, uses + 1);
    const id = shortName(uses === 0 ? clientId : `${clientId}#${uses}`, 128);
    this.assistant([{ type: 'tool_use', id, name, input }]);

    const result: ToolResultBlock = { type: 'tool_result', tool_use_id: id };
    const known = this.#resultsById.get(clientId) ?? { results: [], answered: 0 };
    known.results.push(result);
    this.#resultsById.set(clientId, known);
    this.#results.push(result);
  }

  result(clientId: string, blocks: ContentBlock[]): void {
    const known = this.#resultsById.get(clientId);
    const result = known?.results[known.answered++];
    this.#isUsersTurn = true;
    if (result) result.content = blocks;
    else {
      // A second output, or one whose call is not in the last turn, can only be the user's text.
      const shown = blocks.map((block) =>
        block.type === 'tool_reference' ? textBlock(block.tool_name) : block,
      );
      this.user([textBlock(`Output of the tool call ${clientId}:`), ...shown]);
    }
  }

  /** The turns. The last is the user's, since Messages would take the assistant's as text to be continued. */
  turns(): Turn[] {
    this.#endPair();
    if (this.#turns.at(-1)?.role !== 'user') this.#add('user', [textBlock('Continue.')]);
    return this.#turns;
  }

  #endPair(): void {
    // A stream that broke leaves thinking with nothing after it, which hosts refuse.
    while (isThinking(this.#said.at(-1))) this.#said.pop();
    for (const result of this.#results) {
      if (!result.content) Object.assign(result, { content: 'The call has no result.', is_error: true });
    }
    this.#add('assistant', this.#said);
    this.#add('user', [...this.#results, ...this.#heard]);
    this.#said = [];
    this.#heard = [];
    this.#results = [];
    this.#resultsById.clear();
    this.#isUsersTurn = false;
  }

  #add(role: Turn['role'], content: ContentBlock[]): void {
    const last = this.#turns.at(-1);
    if (last?.role === role) for (const block of content) last.content.push(block);
    else if (content.length > 0) this.#turns.push({ role, content });
  }
}
