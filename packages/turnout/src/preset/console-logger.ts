import type { Logger } from '@turnout/core';
import type { LogLevel } from '../config/types.ts';

const LEVELS: LogLevel[] = ['debug', 'info', 'warn', 'error', 'silent'];

export function isLogged(level: LogLevel, threshold: LogLevel): boolean {
  return LEVELS.indexOf(level) >= LEVELS.indexOf(threshold);
}

export function consoleLogger(threshold: LogLevel): Logger {
  const method = (level: keyof Logger, label: string) =>
    isLogged(level, threshold)
      ? (message: string): void => console[level](`${new Date().toISOString()} ${label}${message}`)
      : (): void => {};
  return {
    debug: method('debug', 'debug: '),
    info: method('info', ''),
    warn: method('warn', 'warning: '),
    error: method('error', 'error: '),
  };
}
