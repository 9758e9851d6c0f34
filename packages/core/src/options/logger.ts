import { debuglog } from 'node:util';
import type { Logger } from '../spec/provider.ts';
import { callSafely, ignore, messageOf } from '../spec/values.ts';

const debug = debuglog('turnout');

/** Node ends the process when a write to its output fails with no listener, as on a full disk or a closed pipe. */
function survivingConsole(): Console {
  for (const stream of [process.stdout, process.stderr]) {
    if (!stream.listeners('error').includes(ignore)) stream.on('error', ignore);
  }
  return console;
}

/** Logs only warnings and errors to the console, unless `NODE_DEBUG=turnout` is set. */
export const defaultLogger: Logger = {
  debug: (message) => debug('%s', message),
  info: (message) => debug('%s', message),
  warn: (message) => survivingConsole().warn('turnout: %s', message),
  error: (message) => survivingConsole().error('turnout: %s', message),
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
      callSafely(
        (line) => (given === console ? survivingConsole() : given)[level](...line),
        args,
        loggerFailed,
      );
  const methods = {
    debug: guarded('debug'),
    info: guarded('info'),
    warn: guarded('warn'),
    error: guarded('error'),
  };
  // A plugin may use the other members of the app's logger, such as `child`.
  return Object.setPrototypeOf(methods, given) as Logger;
}
