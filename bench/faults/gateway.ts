import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import express, { type Express } from 'express';
import {
  aiSdk,
  anthropic,
  codex,
  observe,
  openaiChat,
  openaiEndpoints,
  openaiResponses,
  passthrough,
  pool,
  turnout,
} from 'turnout';

export const MAX_IN_FLIGHT_BYTES = 16e6;
const idleTimeoutMs = 5000;

/** What the gateway's events add up to. */
export const tally = { remedies: 0, repairs: 0, failovers: 0, callsBilledTwice: 0, turnsWithNoEnd: 0 };

/** A file like the one that `codex login` writes. */
function savedLogin(): string {
  const folder = mkdtempSync(join(tmpdir(), 'turnout-faults-'));
  process.on('exit', () => rmSync(folder, { recursive: true }));
  const claims = Buffer.from(JSON.stringify({ exp: Date.now() / 1000 + 86_400 })).toString('base64url');
  const tokens = { access_token: `e30.${claims}.x`, refresh_token: 'refresh', account_id: 'account' };
  writeFileSync(join(folder, 'auth.json'), JSON.stringify({ tokens }));
  return join(folder, 'auth.json');
}

/** The whole preset, with every provider before one upstream. */
export function gatewayTo(baseUrl: string): Express {
  const options = { baseUrl, idleTimeoutMs };
  const keyed = { ...options, apiKey: 'sk-mock' };
  const healthy = openaiChat({ ...keyed, baseUrl: `${baseUrl}/healthy` });
  const quiet = (): void => {};
  const router = turnout({
    routes: [
      { model: 'responses-*', provider: openaiResponses(keyed) },
      { model: 'codex-*', provider: codex({ ...options, tokenUrl: baseUrl, authFile: savedLogin() }) },
      { model: 'chat-*', provider: openaiChat(keyed) },
      { model: 'ollama-*', provider: openaiChat({ ...options, preset: 'ollama' }) },
      { model: 'anthropic-*', provider: anthropic(keyed) },
      {
        model: 'gemini-*',
        provider: aiSdk(createGoogleGenerativeAI({ baseURL: baseUrl, apiKey: 'sk-mock' })),
      },
      { model: 'pool-*', provider: pool([{ provider: openaiResponses(keyed), weight: 4 }, healthy]) },
      { model: 'claude-spared-*', provider: passthrough(options), fallbacks: [{ provider: healthy }] },
    ],
    passthrough: options,
    inspector: true,
    idleTimeoutMs,
    maxInFlightBytes: MAX_IN_FLIGHT_BYTES,
    log: { debug: quiet, info: quiet, warn: quiet, error: console.error },
  });

  return express().use(
    openaiEndpoints(),
    (req, _res, next) => {
      const billed = new Set<string>();
      tally.turnsWithNoEnd++;
      observe(req, (event) => {
        if (event.type === 'remedy') tally.remedies++;
        else if (event.type === 'repair') tally.repairs++;
        else if (event.type === 'failover') tally.failovers++;
        else if (event.type === 'end') tally.turnsWithNoEnd--;
        else if (event.type === 'usage') {
          if (billed.has(event.callId)) tally.callsBilledTwice++;
          billed.add(event.callId);
        }
      });
      next();
    },
    router,
  );
}
