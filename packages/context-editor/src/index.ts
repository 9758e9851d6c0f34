export { type ContextEditorOptions, contextEditor } from './context-editor.ts';
export type { ClearThinkingEdit, ClearToolUsesEdit, ContextEdit } from './types.ts';
