import type { MessagesRequest, ProviderContext } from '@turnout/core';
import { lenient, schemas, type Wire, withEffort } from '@turnout/core/kit';

/** The level of effort in the body of a Chat Completions or Responses call. */
export const effortIn = (body: Wire): unknown =>
  lenient.record(body.reasoning).effort ?? body.reasoning_effort;

/** Makes events and the log show the effort that is really sent, which may differ from the request's. */
export function reportEffort(body: Wire, request: MessagesRequest, context: ProviderContext): void {
  const sent = effortIn(body);
  const effort = schemas.effort.options.find((level) => level === sent);
  context.willSend(withEffort(request, effort));
}
