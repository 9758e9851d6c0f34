import { tokenOf } from '../preset/auth.ts';
import { describeRoutes, warningsOf } from './describe.ts';
import { safeAddress } from './server.ts';
import { type Flags, settingsOf } from './settings.ts';

/** Fails for whatever in the config would stop `serve`. A missing key does not: other routes still work. */
export async function check(flags: Flags): Promise<void> {
  const settings = await settingsOf(flags);
  const { config, file } = settings;
  console.log(file ? `Routes of ${file}:` : 'There is no config file here. The default routes:');
  console.log([...describeRoutes(config), ...warningsOf(config)].join('\n'));
  await safeAddress(settings);
  const source = config.auth.tokenEnv ?? 'auth.token';
  console.log(
    tokenOf(config.auth) ? `Clients need the token in ${source}.` : 'No token: for this machine only.',
  );
}
