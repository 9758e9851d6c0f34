// The exports of this folder that are part of the kit.
export { parseExact } from '../spec/values.ts';
export { betasIn } from './betas.ts';
export { nearestEffort, withEffort } from './effort.ts';
export { gptVersion } from './gpt-version.ts';
export { JsonScanner } from './json-scanner.ts';
export { mapSchema, referencedSchema } from './json-schema.ts';
export { lenient, type Wire } from './lenient.ts';
export { makerPreset } from './makers.ts';
export { withoutWindowSuffix } from './model-pattern.ts';
export { isOverdue, pacedMap } from './pace.ts';
export { recovering, type Try } from './recovering.ts';
export { redact } from './redact.ts';
export { replyTooLarge } from './too-large.ts';
export { isForced } from './tool-choice.ts';
export { mergeUsage, promptTokens } from './usage.ts';
export { within } from './within.ts';
export { Linger } from './linger.ts';
