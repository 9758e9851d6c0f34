import type { RequestHandler } from 'express';
import type { TokenCounter } from '../spec/exchange.ts';
import type { ContextFeature } from '../spec/facts.ts';

/** What the engine knows of a middleware without running it. */
export interface Traits {
  matches(model: string): boolean;
  features?: readonly ContextFeature[];
  count?: TokenCounter;
  defaultCount?: TokenCounter;
  after?: readonly string[];
}

// A registered symbol, since a plugin may bring its own copy of this package.
const TRAITS = Symbol.for('turnout.middleware');

export function withTraits(handler: RequestHandler, traits: Traits): RequestHandler {
  return Object.assign(handler, { [TRAITS]: traits });
}

export function traitsOf(handler: RequestHandler): Traits | undefined {
  return (handler as { [TRAITS]?: Traits })[TRAITS];
}
