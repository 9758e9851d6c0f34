/** Replaces old tool results by a placeholder. */
export interface ClearToolUsesEdit {
  type: 'clear_tool_uses_20250919';
  /** Clears when the edited prompt, or the number of uses since the cut, exceeds this. Default: 100,000 tokens. */
  trigger?: { type: 'input_tokens' | 'tool_uses'; value: number } | null;
  /** How many of the newest uses stay whole. Default: 3. The newest one always does. */
  keep?: { type: 'tool_uses'; value: number } | null;
  /** A step that would free fewer tokens is not taken. */
  clear_at_least?: { type: 'input_tokens'; value: number } | null;
  /** Tools whose calls and results are never cleared. */
  exclude_tools?: readonly string[] | null;
  /** Also empties the input of a cleared call: of every tool, or of those listed. Default: false. */
  clear_tool_inputs?: boolean | readonly string[] | null;
}

/** Removes the thinking of old assistant turns. A whole tool loop is one turn. */
export interface ClearThinkingEdit {
  type: 'clear_thinking_20251015';
  /** Default: 1 turn. In a policy it may be 0, which keeps only the thinking of an open tool loop. */
  keep?: { type: 'thinking_turns'; value: number } | { type: 'all' } | 'all' | null;
}

/** An entry of `context_management.edits`, as Anthropic's API spells it. */
export type ContextEdit = ClearToolUsesEdit | ClearThinkingEdit;
