import { createRequire } from 'node:module';
import type * as OpenTelemetry from '@opentelemetry/api';
import { observe } from '@turnout/core';
import { turnOf } from '@turnout/core/internal';
import { checkOptions, isRecord, optionsSchema } from '@turnout/core/kit';
import type { RequestHandler } from 'express';
import * as v from 'valibot';
import { parentOf } from './parent.ts';
import { TurnSpans } from './turn-spans.ts';

export interface TelemetryOptions {
  /** Default: the global one, which the app's OpenTelemetry SDK registers. With none, nothing is recorded. */
  tracerProvider?: OpenTelemetry.TracerProvider;
}

const schema = optionsSchema({
  tracerProvider: v.optional(
    v.custom(
      (value) => isRecord(value) && typeof value.getTracer === 'function',
      'expected a TracerProvider',
    ),
  ),
});

/**
 * Makes a span for each turn and, inside it, one for each call. No span holds any text of a prompt or a reply.
 * Mount it first, so that it also sees the turns that are refused.
 *
 * @example app.use(telemetry(), requireToken(token), gateway({ routes }), passthrough());
 */
export function telemetry(options: TelemetryOptions = {}): RequestHandler {
  checkOptions('telemetry', schema, options);
  // Not imported at the top, so that a gateway with no telemetry does not load it.
  const api = createRequire(import.meta.url)('@opentelemetry/api') as typeof OpenTelemetry;

  return function telemetry(req, _res, next) {
    const turn = turnOf(req);
    const start = (): TurnSpans => {
      // Asked for each turn, since the app may register its provider after it has mounted this.
      const tracer = (options.tracerProvider ?? api.trace).getTracer('turnout');
      return new TurnSpans(api, tracer, parentOf(api, req.headers), turn);
    };
    if (turn.endpoint !== 'messages') {
      // A later handler may still make it a turn, as the OpenAI endpoints do.
      let late: TurnSpans | undefined;
      observe(req, (event) => turn.endpoint === 'messages' && (late ??= start()).add(event));
      return next();
    }
    const spans = start();
    if (spans.isRecording) observe(req, (event) => spans.add(event));
    // Spans that middlewares or an instrumented HTTP client start become children of the turn's.
    return api.context.with(spans.context, () => next());
  };
}
