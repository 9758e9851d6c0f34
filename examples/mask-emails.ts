import { createHmac } from 'node:crypto';
import type { RequestHandler } from 'express';
import { defineMiddleware, type MessagesRequest } from 'turnout';
import { parseExact, replaceText } from 'turnout/kit';

const ADDRESS = /\b[\w.+-]{1,64}@(?:[\w-]{1,63}\.){1,8}[a-z]{2,24}\b/gi;
const ALIAS = /email-[\da-f]{12}/;

/** Put it in `before`: no model sees an email address, not even Claude, and the client gets the real ones back. */
export function maskEmails(secret: string): RequestHandler {
  return defineMiddleware({
    name: 'maskEmails',
    handle(request, { wrap }) {
      const addresses = new Map<string, string>();
      function aliasOf(address: string): string {
        // An address has the same alias on every turn, so the upstream's prompt cache holds.
        const alias = `email-${createHmac('sha256', secret).update(address).digest('hex').slice(0, 12)}`;
        addresses.set(alias, address);
        return alias;
      }
      function mask(this: { type?: unknown }, _key: string, value: unknown): unknown {
        // Thinking is signed, and the model that wrote it saw only aliases.
        return typeof value === 'string' && this.type !== 'thinking'
          ? value.replace(ADDRESS, aliasOf)
          : value;
      }
      const restore = (alias: string): string => addresses.get(alias) ?? alias;
      wrap((sent, next) => replaceText(next(sent), ALIAS, restore, { longest: 18 }));
      return parseExact(JSON.stringify(request, mask)) as MessagesRequest;
    },
  });
}
