import type { Logger } from '@turnout/core';
import { loggerOf } from '@turnout/core/internal';
import type { LogConfig, LogLevel, TurnoutConfig } from '../config/types.ts';
import { jsonOf, lineOf, type TurnSummary } from './turn-summary.ts';

export interface Logging {
  /** Nothing when the config leaves logging to the core's default. */
  log?: Logger;
  /** Writes the line of one turn. Nothing when the level hides those lines. */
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

function consoleLogging({ level: threshold = 'info', format }: LogConfig): Logging & { log: Logger } {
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
  if (!isShown('info')) return { log };
  if (format === 'json') return { log, logTurn: (turn) => output.info(jsonLine('info', jsonOf(turn))) };
  return { log, logTurn: (turn) => log.info(lineOf(turn)) };
}

export function loggingOf(setting: TurnoutConfig['log']): Logging {
  if (setting === undefined) return {};
  if (!isLogger(setting)) return consoleLogging(typeof setting === 'string' ? { level: setting } : setting);
  const guarded = loggerOf(setting);
  return { log: setting, logTurn: (turn) => guarded.info(lineOf(turn)) };
}

/** For the command's own messages. They are shown at every level, and as JSON where the log is. */
export function voiceOf({ log }: TurnoutConfig): Logger {
  return consoleLogging({ format: typeof log === 'object' && !isLogger(log) ? log.format : undefined }).log;
}
