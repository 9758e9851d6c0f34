// The exports of this folder that are part of the kit.
export { CallArguments } from './call-arguments.ts';
export type { Replacer } from './match-stream.ts';
export { type ReplaceTextOptions, replaceText } from './replace-text.ts';
export { checkField } from './check-field.ts';
export { foldReply } from './fold.ts';
