// The exports of this folder that are part of the kit.
export { commonRemedies, unusedRemedies } from './common.ts';
export { describeKeywords } from './cures/schema-dialects.ts';
export { type Diagnosis, diagnose, hasCause, refusesField } from './diagnose.ts';
export { type Remedies, remedies } from './remedies.ts';
export type { Draft, Remedy, Trial, TrialStep } from './remedy.ts';
export type { Cause } from './table/row.ts';
