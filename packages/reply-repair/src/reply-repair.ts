import { defineMiddleware, type MessagesRequest, type ModelPattern, signatures } from '@turnout/core';
import { checkOptions, optionsSchema, schemas } from '@turnout/core/kit';
import type { RequestHandler } from 'express';
import * as v from 'valibot';
import { repairReply } from './repair-reply.ts';
import type { Repairs, Report } from './repairs.ts';
import { isCopied } from './text/copied.ts';
import type { TextContext } from './text/filter.ts';
import { withTagsRestored } from './text/think-tags.ts';

export interface ReplyRepairOptions extends Partial<Repairs> {
  /** Only requests for these models, by the id that the client asked for. Default: all. */
  models?: ModelPattern | readonly ModelPattern[];
}

const on = v.optional(v.boolean(), true);
const schema = optionsSchema({
  models: schemas.models,
  arguments: on,
  nulls: on,
  toolNames: on,
  thinkTags: on,
  callMarkup: on,
  codeFence: on,
  prefill: on,
});

/**
 * Mends what a model wrote, on any provider, where the slip has only one reading.
 *
 * @example
 * app.use(gateway({ routes, use: [replyRepair({ thinkTags: false })] }));
 */
export function replyRepair(options: ReplyRepairOptions = {}): RequestHandler {
  const { models, ...repairs } = checkOptions('replyRepair', schema, options);
  return defineMiddleware({
    name: 'replyRepair',
    models,
    // The gateway's own tools need repaired calls too, and cleared thinking must not come back as text.
    after: ['compactor', 'contextEditor', 'toolSearch', 'webSearch', 'media', 'guarantees'],
    needsGateway: true,
    handle(request, { exchange }) {
      if (!exchange) return undefined;
      const report: Report = (repair) => exchange.report({ type: 'repair', repair });
      const origin = signatures('think-tags', `${exchange.route.provider.name} ${exchange.model}`);
      // Claude writes tags and markup only when it is asked to.
      const trustsText = exchange.facts.anthropicApi === true;
      const restored = (prompt: MessagesRequest): MessagesRequest => {
        const messages = withTagsRestored(prompt.messages, origin);
        return messages === prompt.messages ? prompt : { ...prompt, messages };
      };
      const edited = restored(request);
      exchange.wrap((sent, next) => {
        const context: TextContext = {
          request: sent,
          repairs,
          report,
          origin,
          isCopied: (markups) => isCopied(markups, sent, exchange),
        };
        // A loop of the gateway's own tools adds to the history, and so may add thinking.
        return repairReply(
          next(sent.messages === edited.messages ? sent : restored(sent)),
          context,
          trustsText,
        );
      });
      return edited;
    },
  });
}
