import type { ContentPart } from '@turnout/core';
import { LIMITS, lenient, replyTooLarge } from '@turnout/core/kit';

export interface Call {
  name: string;
  json: string;
  /** Whether the host ran the tool itself, and has checked its input. */
  isHosted?: boolean;
}

/** What the model has written so far. */
export class Answer {
  readonly calls = new Map<unknown, Call>();
  text = '';
  /** The first character of the text that is not white space. */
  opening = '';
  #size = 0;

  add(part: ContentPart): void {
    this.#size += JSON.stringify(part).length;
    if (this.#size > LIMITS.replyBytes) throw replyTooLarge();
    if (part.type === 'text') {
      this.text += part.text;
      this.opening ||= part.text.trimStart().charAt(0);
    } else if (part.type === 'tool_call') {
      const call = this.calls.get(part.id) ?? { name: '', json: '' };
      call.name ||= part.name ?? '';
      call.json += part.arguments ?? '';
      this.calls.set(part.id, call);
    } else if (part.type === 'block' && part.block.type.endsWith('tool_use')) {
      const { type, id, name, input } = part.block;
      const json =
        part.deltas?.map((delta) => lenient.string(delta.partial_json)).join('') ||
        JSON.stringify(input ?? {});
      this.calls.set(id, { name: String(name), json, isHosted: type !== 'tool_use' });
    }
  }

  /** The calls that the client would run. */
  get clientCalls(): Call[] {
    return [...this.calls.values()].filter(({ isHosted }) => !isHosted);
  }
}
