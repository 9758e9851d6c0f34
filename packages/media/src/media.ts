import {
  defineMiddleware,
  type Exchange,
  GatewayError,
  type ModelPattern,
  type MediaBlock,
  type MediaReader,
  type MediaText,
} from '@turnout/core';
import { checkOptions, fitMedia, LIMITS, mediaId, optionsSchema, schemas } from '@turnout/core/kit';
import type { RequestHandler } from 'express';
import * as v from 'valibot';
import { describer, isDescribing } from './describe.ts';
import { Memory } from './memory.ts';
import { pdfReader } from './pdf/pdf-reader.ts';

export interface MediaOptions {
  /** Only requests for these models, by the id that the client asked for. Default: all. */
  models?: ModelPattern | readonly ModelPattern[];
  /** A model that sees images, by an id that a client could ask for. Each image costs one call to it. Default: none. */
  describeWith?: string;
  /** The most pages that are read of one PDF. Default: 600. */
  maxPages?: number;
  /** A larger PDF is left out. Default: 24 MB, which is all that fits in a request. */
  maxPdfBytes?: number;
  /** How long one PDF may take. The model gets the pages that were read by then. Default: 30000. */
  timeoutMs?: number;
}

const schema = optionsSchema({
  models: schemas.models,
  describeWith: v.optional(v.pipe(v.string(), v.trim(), v.nonEmpty('expected a model id'))),
  maxPages: v.optional(schemas.positiveInteger, 600),
  maxPdfBytes: v.optional(schemas.positiveInteger, (LIMITS.bodyBytes / 4) * 3),
  timeoutMs: v.optional(schemas.milliseconds, 30_000),
});

/**
 * Gives text in place of the files that a model cannot take: a PDF's own text, and another model's description of
 * an image.
 *
 * @example
 * app.use(gateway({ routes, use: [media({ describeWith: 'gpt-5.6-luna' })] }));
 */
export function media(options: MediaOptions = {}): RequestHandler {
  const { models, describeWith, ...limits } = checkOptions('media', schema, options);
  // Descriptions cost money and never come out the same twice, so PDFs must not push them out of memory.
  const [pdfs, descriptions] = [new Memory(), new Memory()];

  function readerFor(exchange: Exchange, counting: boolean): MediaReader {
    const readPdf = pdfReader(exchange, limits);
    const describe = describeWith === undefined ? undefined : describer(exchange, describeWith);
    /** A remedy fits the same files again, and must not repeat work that failed. */
    const started = new Map<string, Promise<MediaText | undefined>>();

    async function read(block: MediaBlock, key: string): Promise<MediaText | undefined> {
      if (block.source.type !== 'base64' && block.source.type !== 'url') return undefined;
      if (block.type === 'document') {
        const { data } = block.source;
        return data === undefined ? undefined : pdfs.once(key, exchange.signal, () => readPdf(data));
      }
      // Counting tokens is free, so it makes no call.
      if (!describe || counting) return descriptions.get(key);
      return descriptions.once(key, exchange.signal, () => describe(block));
    }

    return async (block) => {
      if (isDescribing(exchange)) {
        const message = `The model that describeWith names, ${exchange.model}, does not take the image.`;
        throw new GatewayError(400, message);
      }
      const key = JSON.stringify([exchange.caller?.id, block.type, mediaId(block)]);
      const text = started.get(key) ?? read(block, key);
      started.set(key, text);
      return text;
    };
  }

  return defineMiddleware({
    name: 'media',
    models,
    needsGateway: true,
    handle(request, { exchange, counting }) {
      if (!exchange) return undefined;
      // The reader stays on the exchange for a host that turns out to refuse files.
      exchange.readMedia = readerFor(exchange, counting);
      // Fitting now lets later middlewares count and summarise the text that the model really gets.
      return fitMedia(request, exchange);
    },
  });
}
