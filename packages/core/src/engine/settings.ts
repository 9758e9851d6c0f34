import type { RequestHandler } from 'express';
import { defaultLogger } from '../options/logger.ts';
import { LIMITS } from '../spec/limits.ts';
import type { Logger } from '../spec/provider.ts';
import type { Route } from './route.ts';

/** A gateway's options, resolved. A reload makes new ones, and a turn keeps those that it began with. */
export interface Settings {
  routes: readonly Route[];
  before: readonly RequestHandler[];
  log: Logger;
  pingIntervalMs: number;
  cooldownMs: number;
  idleTimeoutMs: number;
  maxInFlightBytes?: number;
}

export const DEFAULT_SETTINGS: Settings = {
  routes: [],
  before: [],
  log: defaultLogger,
  pingIntervalMs: 15_000,
  cooldownMs: 30_000,
  idleTimeoutMs: LIMITS.idleMs,
};
