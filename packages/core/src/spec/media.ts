import type { DocumentBlock, ImageBlock } from './messages.ts';
import type { Omitted } from './reports.ts';

/** An image, or a document that is a PDF. */
export type MediaBlock = ImageBlock | DocumentBlock;

/** The text that a model gets in place of a file, and what of the file that text still lacks. */
export interface MediaText {
  text: string;
  omitted?: Omitted;
}

/** Makes text of a file that a model cannot take. When it returns nothing, the model gets a placeholder. */
export type MediaReader = (block: MediaBlock) => Promise<MediaText | undefined>;
