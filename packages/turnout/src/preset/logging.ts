import type { Logger } from '@turnout/core';
import { loggerOf } from '@turnout/core/internal';
import type { LogConfig, LogLevel, TurnoutConfig } from '../config/types.ts';
import { jsonOf, lineOf, type TurnSummary } from './turn-summary.ts';

export interface Logging {
  /** Nothing when the config leaves logging to the core's default. */
  log?: Logger;
  /** Writes the line of one turn. Nothing when the level hides all such lines. */
  logTurn?: (turn: TurnSummary) => void;
}

/** The console, on which a line that cannot be written is only lost. */
export const output = loggerOf(console);

const LEVELS: LogLevel[] = ['debug', 'info', 'warn', 'error', 'silent'];
const LABELS = { debug: 'debug: ', info: '', warn: 'warning: ', error: 'error: ' };

export function isLogger(setting: TurnoutConfig['log']): setting is Logger {
  return typeof setting === 'object' && 'info' in setting;
}

function jsonLine(level: keyof Logger, fields: object): string {
  return JSON.stringify({ time: new Date().toISOString(), level, ...fields });
}

/** Not a client that left, and not a request that the gateway turned away before it had a target. */
function failedAtTarget({ status, provider }: TurnSummary): boolean {
  return provider !== undefined && status >= 400 && status !== 499;
}

function consoleLogging(
  { level: threshold = 'info', format }: LogConfig,
  showsIds = false,
): Logging & { log: Logger } {
  const isShown = (level: LogLevel): boolean => LEVELS.indexOf(level) >= LEVELS.indexOf(threshold);
  const method =
    (level: keyof Logger) =>
    (message: string): void => {
      if (!isShown(level)) return;
      output[level](
        format === 'json'
          ? jsonLine(level, { message })
          : `${new Date().toISOString()} ${LABELS[level]}${message}`,
      );
    };
  const log = { debug: method('debug'), info: method('info'), warn: method('warn'), error: method('error') };
  const writeTurn = (level: keyof Logger, turn: TurnSummary): void =>
    format === 'json' ? output[level](jsonLine(level, jsonOf(turn))) : log[level](lineOf(turn, showsIds));
  if (isShown('info')) return { log, logTurn: (turn) => writeTurn('info', turn) };
  if (isShown('warn')) return { log, logTurn: (turn) => failedAtTarget(turn) && writeTurn('warn', turn) };
  return { log };
}

export function loggingOf({ log: setting, capture }: TurnoutConfig): Logging {
  // `turnout show` needs the id of a captured turn.
  const showsIds = typeof capture === 'object' && capture.when === 'always';
  if (setting === undefined) return {};
  if (!isLogger(setting)) {
    return consoleLogging(typeof setting === 'string' ? { level: setting } : setting, showsIds);
  }
  const guarded = loggerOf(setting);
  return { log: setting, logTurn: (turn) => guarded.info(lineOf(turn, showsIds)) };
}

/** For the command's own messages. They are shown at every level, and as JSON where the log is. */
export function voiceOf({ log }: TurnoutConfig): Logger {
  return consoleLogging({ format: typeof log === 'object' && !isLogger(log) ? log.format : undefined }).log;
}
