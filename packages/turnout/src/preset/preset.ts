import { type Gateway, type GatewayControls, gateway } from '@turnout/core';
import { within as atMost, lenient } from '@turnout/core/kit';
import { type Inspector, type InspectorOptions, inspector } from '@turnout/inspector';
import { type Ledger, ledger } from '@turnout/ledger';
import express, { type RequestHandler, type Router } from 'express';
import { configError, within } from '../config/schema.ts';
import type { TurnoutConfig } from '../config/types.ts';
import { spendingOf } from './billing.ts';
import { type Admission, type Plan, planOf } from './plan.ts';

/** How one reload went. */
export interface Reload {
  /** In milliseconds since 1970. */
  at: number;
  /** Why nothing was changed. Absent when the config was taken up. */
  error?: string;
  /** The changed keys that keep their old values until a restart. */
  needsRestart: string[];
}

/** A turn that is stuck must not hold up a shutdown. */
const LAST_TURNS_MS = 3000;
const STRICTNESS: Admission[] = ['everyone', 'local', 'token'];

/** The running pieces behind `turnout()`. They outlive a config, and each config gets a router that leads to them. */
export class Preset {
  readonly gateway: Gateway & GatewayControls;
  readonly ledger: Ledger | undefined;
  lastReload: Reload | undefined;
  #inspector: Inspector | undefined;
  #plan: Plan;
  #router: Router;

  constructor(config: TurnoutConfig) {
    const plan = planOf(config);
    this.gateway = within('', () => gateway(plan.gateway));
    this.ledger = plan.ledger && ledger(plan.ledger);
    this.#plan = plan;
    this.#router = this.#routerFor(plan);
  }

  get plan(): Plan {
    return this.#plan;
  }

  /** A request stays on the router of the config that it began under. */
  readonly handle: RequestHandler = (req, res, next) => this.#router(req, res, next);

  /** Takes up a config in one step, or throws and changes nothing. */
  reload(config: TurnoutConfig): Reload {
    let plan: Plan;
    try {
      plan = planOf(config, this.#plan);
      this.#checkChange(plan);
      within('', () => this.gateway.reload(plan.gateway));
    } catch (error) {
      this.noteFailure(error);
      throw error;
    }
    // Nothing below can fail, since the plan has checked the options.
    const needsRestart = this.#reloadLedger(plan);
    this.#plan = plan;
    this.#router = this.#routerFor(plan);
    return (this.lastReload = { at: Date.now(), needsRestart });
  }

  /** Records a reload that changed nothing. */
  noteFailure(error: unknown): Reload {
    const needsRestart = this.lastReload?.needsRestart ?? [];
    const message = lenient.message(error).replace(/^turnout: /, '');
    return (this.lastReload = { at: Date.now(), error: message, needsRestart });
  }

  async close(): Promise<void> {
    await atMost(LAST_TURNS_MS, this.gateway.idle());
    const { capture } = this.#plan;
    await Promise.all([this.ledger?.close(), capture && atMost(LAST_TURNS_MS, capture.flush())]);
  }

  /** A file that was cut short, or a lost variable, must not take away a guard or a budget. */
  #checkChange({ admission, config, ledger: billing }: Plan): void {
    if (STRICTNESS.indexOf(admission) < STRICTNESS.indexOf(this.#plan.admission)) {
      const change = admission === 'local' ? 'no token would be needed any more' : 'everyone would be served';
      throw configError('auth', `${change}. If that is meant, restart the gateway.`);
    }
    const { callers = {} } = config.auth || {};
    if (!this.ledger && (billing?.budget || Object.values(callers).some(({ budget }) => budget))) {
      throw configError('ledger', 'a budget needs the ledger, and turning that on needs a restart.');
    }
  }

  #reloadLedger({ ledger: options }: Plan): string[] {
    if (!this.ledger || !options) return this.ledger || options ? ['ledger'] : [];
    return this.ledger.reload(options).map((key) => (key === 'currency' ? key : `ledger.${key}`));
  }

  #inspectorFor({ inspector: given, config }: Plan): Inspector | undefined {
    if (!given) return undefined;
    const options: InspectorOptions = {
      targets: () => this.gateway.targets(),
      lastReload: () => this.lastReload,
      ledger: this.ledger && spendingOf(this.ledger, config.auth || {}),
      ...given,
    };
    this.#inspector?.reload(options);
    return (this.#inspector ??= inspector(options));
  }

  #routerFor(plan: Plan): Router {
    const watcher = this.#inspectorFor(plan);
    const router = express.Router().use(plan.entrance);
    if (watcher) router.use(watcher);
    if (this.ledger) router.use(this.ledger);
    router.use(this.gateway);
    if (this.ledger) router.use(this.ledger.router);
    if (watcher) router.use('/inspector', watcher.router).get('/metrics', watcher.metrics);
    return router.use(plan.rest);
  }
}
