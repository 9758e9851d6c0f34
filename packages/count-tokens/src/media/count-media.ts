import type { ContentBlock, MediaSource, Prompt } from '@turnout/core';
import { blocksOf, fingerprint } from '@turnout/core/middleware';
import { byIdentity, countCache } from '../caches.ts';
import { blockItems, type Media } from '../items.ts';
import { andThen, type Count, paced, sum } from '../pace.ts';
import { imageTokens } from './image.ts';
import { pagesOf } from './pdf.ts';

export interface MediaCount {
  images: number;
  pdfPages: number;
}

/** A model gets both the text of a page and a picture of it. */
const TOKENS_PER_PAGE = 2500;
const CHUNK_LENGTH = 256 * 1024;
const NOT_BASE64 = /[^\w+/-]+/g;

const pageCounts = countCache(2000);

function base64Of({ type, data }: MediaSource): string | undefined {
  return type === 'base64' && typeof data === 'string' ? data : undefined;
}

function* chunksOf(text: string): Generator<string> {
  for (let at = 0; at < text.length; at += CHUNK_LENGTH) yield text.slice(at, at + CHUNK_LENGTH);
}

async function decode(base64: string): Promise<Buffer> {
  const bytes = Buffer.alloc(Math.ceil(base64.length * 0.75));
  let length = 0;
  let rest = '';
  for (const chunk of chunksOf(base64)) {
    // Base64 is decoded four characters at a time, and a line break would shift those groups across chunks.
    const digits = rest + chunk.replace(NOT_BASE64, '');
    const whole = digits.length - (digits.length % 4);
    length += bytes.write(digits.slice(0, whole), length, 'base64');
    rest = await paced(digits.slice(whole));
  }
  return bytes.subarray(0, length + bytes.write(rest, length, 'base64'));
}

const pdfPages = byIdentity((source: MediaSource): Count => {
  const base64 = base64Of(source);
  if (!base64) return 1;
  let key = 0;
  const hashed = sum(chunksOf(base64), (chunk) => {
    key = fingerprint(`${key} ${fingerprint(chunk)}`);
    return paced(0);
  });
  const read = async (): Promise<number> => {
    const pages = await pagesOf(await decode(base64));
    pageCounts.set(key, pages);
    return pages;
  };
  return andThen(hashed, () => pageCounts.get(key) ?? read());
});

export function mediaTokens({ kind, source }: Media): Count {
  if (kind === 'image') return andThen(imageTokens(base64Of(source)), paced);
  return andThen(pdfPages(source), (pages) => pages * TOKENS_PER_PAGE);
}

function mediaIn(block: ContentBlock): Media[] {
  // A tool call holds no media, so it is skipped before its input is serialised.
  return block.type === 'tool_use' ? [] : blockItems(block).filter((item) => typeof item === 'object');
}

/**
 * The images and PDF pages of a prompt, also those inside tool results. A PDF given by URL or file id, or
 * one that cannot be read, counts as one page.
 *
 * @example
 * const { images, pdfPages } = await countMedia(request);
 */
export async function countMedia({ messages }: Prompt): Promise<MediaCount> {
  const media = messages.flatMap((message) => blocksOf(message.content).flatMap(mediaIn));
  const pdfs = media.filter(({ kind }) => kind === 'pdf').map(({ source }) => source);
  return { images: media.length - pdfs.length, pdfPages: await sum(pdfs, pdfPages) };
}
