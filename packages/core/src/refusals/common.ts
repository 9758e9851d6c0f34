import { refusedEffort, refusedThinking } from './cures/effort.ts';
import { fileRemedies } from './cures/files.ts';
import { cacheMarks, refusedBetas, refusedHints } from './cures/hints.ts';
import { historyRemedies } from './cures/history.ts';
import { outputCeiling, outputFloor } from './cures/output-cap.ts';
import { refusedSampling } from './cures/sampling.ts';
import { schemaRemedies } from './cures/schemas.ts';
import type { Remedy } from './remedy.ts';

/**
 * The remedies that fit any protocol, since they change only the request, the facts or the client's headers. Trial is
 * built from them too. Within a step of trial they are tried in this order, so the least lossy come first.
 */
export const commonRemedies: readonly Remedy[] = [
  // A host that refuses a temperature beside an effort names both, and the effort matters more.
  ...refusedSampling,
  outputCeiling,
  outputFloor,
  ...schemaRemedies,
  ...fileRemedies,
  ...historyRemedies,
  refusedBetas,
  refusedHints,
  refusedEffort,
  refusedThinking,
  cacheMarks,
];

/**
 * Remedies that do nothing, to list before the common ones of these names. They are for a provider whose calls
 * those would not change, so that trial does not send the same call twice.
 *
 * @example remedies([...unusedRemedies('hints', 'betas'), ...commonRemedies])
 */
export function unusedRemedies(...names: string[]): Remedy[] {
  return names.map((name) => ({ name, recognise: () => undefined, apply: (draft) => draft }));
}
