import { GatewayError } from '../spec/errors.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import type { Part } from '../spec/parts.ts';
import { ignore, isRecord } from '../spec/values.ts';

type Fault = (name: string, fault: string) => GatewayError;

/** The error for a bug in a plugin. It is not retryable. */
function faultOf(kind: string): Fault {
  return (name, fault) => new GatewayError(500, `The ${kind} "${name}" ${fault}.`, { retryable: false });
}

export const providerFault = faultOf('provider');
export const middlewareFault = faultOf('middleware');

export function isRequest(value: unknown): value is MessagesRequest {
  return isRecord(value) && typeof value.model === 'string' && Array.isArray(value.messages);
}

/**
 * Checks that a plugin returned an async iterable. The usual mistake is an async function, whose rejection would go
 * unhandled.
 */
export function checkStream(parts: AsyncIterable<Part>, fault: () => GatewayError): AsyncIterable<Part> {
  if (typeof parts?.[Symbol.asyncIterator] === 'function') return parts;
  Promise.resolve(parts).catch(ignore);
  throw fault();
}
