import { routesOf } from '../config/routes.ts';
import { tokenOf } from '../preset/auth.ts';
import { DEFAULT_TOKEN_ENV, type Flags, type Settings, settingsOf, urlOf } from './settings.ts';
import { quoted } from './shell.ts';
import { HEADERS, hasCredential, otherHeaders, variablesFor, WINDOW, windowWarning } from './variables.ts';
import { isRunning, mappingAtGateway, mappingInRoutes } from './windows.ts';

/** The shell fills in the token and the user's other headers, so that neither is printed. */
function tokenLines({ auth }: Settings['config']): string[] {
  if (auth.tokenEnv === undefined && auth.token === undefined) return [];
  // Without the line that an earlier eval added.
  const kept = otherHeaders(process.env).length ? `\${${HEADERS}%?x-turnout-token:*}\n` : '';
  const variable = auth.tokenEnv ?? DEFAULT_TOKEN_ENV;
  return [`export ${HEADERS}="${kept}x-turnout-token: \${${variable}:?must hold the token of the gateway}"`];
}

/** Standard output is for `eval` alone. Advice goes to standard error. */
export async function env(model: string, flags: Flags): Promise<void> {
  const { config, file, host, port } = await settingsOf(flags);
  const url = urlOf(host, port);
  const routes = routesOf(config);
  const mapping =
    !file && (await isRunning(url))
      ? await mappingAtGateway(url, tokenOf(config.auth), model)
      : mappingInRoutes(routes, model);
  const anthropic = config.passthrough !== false;
  if (!mapping.mapped && !anthropic) {
    throw new Error(`No route matches ${model}, and passthrough is off. Add a route for it to ${file}.`);
  }

  const connection = { ...mapping, url, model, routes, anthropic };
  const variables = { ...variablesFor(connection, process.env), ANTHROPIC_MODEL: model };
  const lines = Object.entries(variables).map(([name, value]) => `export ${name}=${quoted(value)}`);
  // An earlier eval may have left another model's.
  const stale = mapping.window === undefined ? [`unset ${WINDOW}`] : [];
  console.log([...lines, ...stale, ...tokenLines(config)].join('\n'));

  const notes = [
    windowWarning(connection),
    !mapping.mapped && `No route matches ${model}, so it is left to passthrough, if the gateway has that on.`,
    mapping.mapped &&
      anthropic &&
      !hasCredential(process.env) &&
      'Your Anthropic login stays in use. If you have none, also set ANTHROPIC_AUTH_TOKEN=turnout.',
  ];
  for (const note of notes) if (note) console.error(`# ${note}`);
}
