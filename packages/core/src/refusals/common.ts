import { refusedEffort } from './effort.ts';
import { imageCount, refusedImage } from './images.ts';
import { outputCeiling } from './output-ceiling.ts';
import { refusedPdf } from './pdf.ts';
import type { Remedy } from './remedies.ts';
import { refusedSampling } from './sampling.ts';
import { refusedSchemas } from './schemas.ts';
import { strictTurns } from './strict-turns.ts';

/** The remedies that change only the request or the facts, and so fit any protocol. */
export const commonRemedies: readonly Remedy[] = [
  outputCeiling,
  // A refused schema may have a property of any name, so these come before the remedies that look for a name.
  ...refusedSchemas,
  refusedPdf,
  imageCount,
  refusedImage,
  // A host that refuses a temperature beside an effort names both, and the effort matters more.
  ...refusedSampling,
  refusedEffort,
  strictTurns,
];
