import type { TurnoutConfig } from '../config/types.ts';
import { needsToken } from '../preset/auth.ts';
import { turnout } from '../preset/turnout.ts';
import { addressOf, checkExposure } from './address.ts';
import { describeConfig } from './describe.ts';
import { checkLive } from './live.ts';
import { type Flags, settingsOf } from './settings.ts';
import { loadSdk } from './traces.ts';

function describeAuth(auth: TurnoutConfig['auth'] = {}): string {
  if (auth === false) return 'auth is false, so the gateway serves whoever reaches it.';
  if (!needsToken(auth)) {
    const others = auth.allowedHosts?.length
      ? `, and whoever reaches it as ${auth.allowedHosts.join(' or ')}`
      : '';
    return `No token is set, so the gateway serves only this machine${others}.`;
  }
  const source = auth.tokenEnv ?? (auth.token && 'auth.token');
  const operators = source ? `the token in ${source}` : auth.tokenHash && 'the token of auth.tokenHash';
  const names = [...Object.keys(auth.callers ?? {}), ...(auth.verify ? ['auth.verify'] : [])];
  const callers =
    (auth.callers || auth.verify) && `a caller's token (${names.join(', ') || 'there is none'})`;
  return `Clients need ${[operators, callers].filter(Boolean).join(', or ')}.`;
}

/**
 * Fails for whatever in the config would stop `serve`. A missing key does not: other routes still work.
 * With `live` it also fails when a target does.
 */
export async function check(models: string[], flags: Flags & { live?: boolean }): Promise<void> {
  if (models.length > 0 && !flags.live) {
    throw new Error('check takes models only with --live. Name a file with --config.');
  }
  const settings = await settingsOf(flags);
  const { config, file } = settings;
  console.log(file ? `Routes of ${file}:` : 'There is no config file here. The default routes:');
  console.log((await describeConfig(settings)).join('\n'));
  checkExposure(await addressOf(settings.host), config.auth);
  // Making the router checks what only a mount can, such as a token's variable. It opens no port or database.
  turnout(config);
  if (config.telemetry) await loadSdk();
  console.log(describeAuth(config.auth));
  if (flags.live) await checkLive(config, models);
}
