import type { Gateway } from '@turnout/core';
import { loggerOf, standaloneRouter } from '@turnout/core/internal';
import type { Ledger } from '@turnout/ledger';
import express from 'express';
import type { TurnoutConfig } from '../config/types.ts';
import { Preset, type Reload } from './preset.ts';

export interface Turnout extends Gateway {
  /** Nothing unless the config has a `ledger`. */
  readonly ledger: Ledger | undefined;
  /**
   * Takes up another config in one step. Open turns finish as they began, and cooldowns, lessons, the ledger and the
   * inspector live on. It throws, and changes nothing, for a config that is wrong or that would drop the guard.
   */
  reload(config: TurnoutConfig): Reload;
  /** When the last reload was, and how it went. Nothing before the first. */
  lastReload(): Reload | undefined;
  /** Lets the last turns report their end, and then writes their captures and closes the ledger. Call it when the server has stopped. */
  close(): Promise<void>;
}

/**
 * A gateway with all the pieces, and passthrough for Claude's own models.
 *
 * @example
 * app.use('/llm', turnout({ routes: [{ model: 'gpt-*', provider: openaiResponses() }] }));
 */
export function turnout(config: TurnoutConfig = {}): Turnout {
  const preset = new Preset(config);
  const targets: Gateway['targets'] = (options) => preset.gateway.targets(options);
  return Object.assign(standaloneRouter(express.Router().use(preset.handle)), {
    targets,
    ledger: preset.ledger,
    reload(next: TurnoutConfig) {
      const reload = preset.reload(next);
      const keys = reload.needsRestart.join(', ');
      if (keys) loggerOf(preset.plan.log).warn(`These changes need a restart: ${keys}.`);
      return reload;
    },
    lastReload: () => preset.lastReload,
    close: () => preset.close(),
  });
}
