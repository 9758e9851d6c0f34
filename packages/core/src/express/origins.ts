import cors from 'cors';
import type { Request, Response } from 'express';
import * as v from 'valibot';
import { GatewayError } from '../spec/errors.ts';
import { ignore } from '../spec/values.ts';

export const originSchema = v.pipe(
  v.string(),
  v.check((text) => Boolean(URL.parse(text)?.host), 'expected an origin, such as http://localhost:5173'),
  // Not `url.origin`: for an extension's scheme that is "null", which any sandboxed page can send.
  v.transform((text) => `${new URL(text).protocol}//${new URL(text).host}`),
);

/** Refuses a foreign web page, and gives an allowed one the headers that a browser needs. It answers a preflight. */
export function originGuard(allowed: readonly string[]): (req: Request, res: Response) => void {
  const allow = cors({
    origin: [...allowed],
    methods: 'GET, POST, DELETE',
    exposedHeaders: '*',
    maxAge: 600,
  });
  return (req, res) => {
    const { origin, host = '' } = req.headers;
    if (origin === undefined || URL.parse(origin)?.host === host.toLowerCase()) return;
    if (!allowed.includes(origin)) {
      throw new GatewayError(
        403,
        'A page of this Origin may not call the gateway. Add it to allowedOrigins.',
      );
    }
    // Chromium asks for this before a public page may call a local address.
    if (req.method === 'OPTIONS') res.setHeader('access-control-allow-private-network', 'true');
    // With a fixed list of origins, cors has finished when it returns.
    allow(req, res, ignore);
  };
}
