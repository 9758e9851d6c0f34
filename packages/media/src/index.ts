export { type MediaOptions, media } from './media.ts';
