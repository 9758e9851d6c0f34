export { type AttributionStripperOptions, attributionStripper } from './attribution-stripper.ts';
