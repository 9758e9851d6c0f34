import type { Part, StopReason } from '@turnout/core';

/** Each repair, by the name that turns it off and that events report. All are on by default. */
export interface Repairs {
  /** Repairs a syntax error in a tool call's arguments. */
  arguments: boolean;
  /** Drops `null` for an optional argument whose schema does not allow it. */
  nulls: boolean;
  /** Corrects a tool's name that differs only in case, or by a special token at its end. */
  toolNames: boolean;
  /** Turns `<think>` tags that open the reply into a thinking block. */
  thinkTags: boolean;
  /** Turns a model's own call markup that ends the reply into the call. */
  callMarkup: boolean;
  /** Takes structured output out of a code fence. */
  codeFence: boolean;
  /** Drops a prefill that the model wrote again. */
  prefill: boolean;
}

export type Report = (repair: keyof Repairs) => void;

/** Takes the next part of a reply. */
export type Emit = (part: Part) => void;

/** Whether the model ended the reply itself. A reply that was cut short is never repaired. */
export function isFinished(reason: StopReason): boolean {
  return reason === 'end_turn' || reason === 'tool_use';
}
