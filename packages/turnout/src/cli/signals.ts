import { isatty } from 'node:tty';

/**
 * Resolves to the signal that asks the process to stop. SIGHUP is both a request to reload and the sign that the
 * terminal has closed, which counts as SIGTERM. The handlers stay: under npm a signal comes twice, and must cut nothing.
 */
export function untilStopped(onReload: () => void): Promise<'SIGTERM' | 'SIGINT'> {
  const terminals = [0, 1, 2].filter((descriptor) => isatty(descriptor));
  // A descriptor stops being a terminal when that closes. Windows sends SIGHUP for nothing else.
  const hasClosed = (): boolean =>
    process.platform === 'win32' || terminals.some((descriptor) => !isatty(descriptor));
  return new Promise((resolve) => {
    process
      .on('SIGTERM', () => resolve('SIGTERM'))
      .on('SIGINT', () => resolve('SIGINT'))
      .on('SIGHUP', () => (hasClosed() ? resolve('SIGTERM') : onReload()));
  });
}
