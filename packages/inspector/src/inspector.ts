import { observe } from '@turnout/core';
import { turnOf } from '@turnout/core/internal';
import express, { type RequestHandler, type Router } from 'express';
import { createMetrics } from './metrics.ts';
import { type InspectorOptions, settingsOf } from './options.ts';
import { pageRouter } from './page/router.ts';
import { Recorder } from './recorder.ts';
import { Threads } from './threads.ts';
import { Trace } from './trace.ts';
import { forAdmins } from './viewer.ts';

export interface Inspector extends RequestHandler {
  /** Serves the page at `/` and its data beside it. It checks no token, and shows a caller only its own. */
  readonly router: Router;
  /** Answers with the Prometheus metrics. It checks no token, and refuses a caller that is no admin. */
  readonly metrics: RequestHandler;
  /** Swaps the options, and keeps all that has been recorded. Prices in another currency are not taken up. */
  reload(options: InspectorOptions): void;
}

/**
 * Records what each conversation costs, what is wasted and why, and what fills its window.
 * Mount it before the gateway. It changes nothing, and does its work after the reply has ended.
 *
 * @example
 * const inspect = inspector();
 * app.use(requireToken(token), inspect, gateway({ routes }), passthrough());
 * app.use('/inspector', inspect.router);
 * app.get('/metrics', inspect.metrics);
 */
export function inspector(options: InspectorOptions = {}): Inspector {
  const settings = settingsOf(options);
  const threads = new Threads(settings);
  const metrics = createMetrics();
  const recorder = new Recorder(settings, threads, metrics);
  let page = pageRouter(threads, settings);

  const handler: RequestHandler = function inspector(req, _res, next) {
    const { endpoint } = turnOf(req);
    // A count is watched too, since a middleware may make a paid side call for it.
    if (endpoint) {
      const trace = new Trace(req, endpoint === 'count_tokens', settings.prices);
      observe(req, (event) => (event.type === 'end' ? recorder.finish(trace, event) : trace.add(event)));
    }
    next();
  };
  return Object.assign(handler, {
    router: express.Router().use((req, res, next) => page(req, res, next)),
    metrics: forAdmins('the metrics', metrics.handler),
    reload(given: InspectorOptions) {
      const next = settingsOf(given);
      const prices = next.prices.currency === settings.prices.currency ? next.prices : settings.prices;
      Object.assign(settings, next, { prices });
      // `onTurn` reads each record at once, so its cost cannot wait.
      if (next.onTurn) void threads.pricing.catchUp();
      page = pageRouter(threads, settings);
    },
  });
}
