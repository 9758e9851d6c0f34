import { debuglog } from 'node:util';
import type { Logger } from '../spec/provider.ts';
import { callSafely, messageOf } from '../spec/values.ts';

const debug = debuglog('turnout');

/** Quiet, as a guest should be: only warnings and errors, unless `NODE_DEBUG=turnout` is set. */
export const defaultLogger: Logger = {
  debug: (message) => debug('%s', message),
  info: (message) => debug('%s', message),
  warn: (message) => console.warn('turnout: %s', message),
  error: (message) => console.error('turnout: %s', message),
};

function loggerFailed(error: unknown): void {
  defaultLogger.warn(`The logger failed: ${messageOf(error)}`);
}

/** The given logger, or the default one. A logger that throws or rejects must not fail a turn, or end the process. */
export function loggerOf(given?: Logger): Logger {
  if (!given) return defaultLogger;
  const guarded =
    (level: keyof Logger) =>
    (...args: [string]): void =>
      callSafely((line) => given[level](...line), args, loggerFailed);
  const methods = {
    debug: guarded('debug'),
    info: guarded('info'),
    warn: guarded('warn'),
    error: guarded('error'),
  };
  // A plugin may use the other members of the app's logger, such as `child`.
  return Object.setPrototypeOf(methods, given) as Logger;
}
