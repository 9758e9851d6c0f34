import { autoModeFor } from '../claude-code/auto-mode.ts';
import { proxyExemption, refuseDetours, switchesOn } from '../claude-code/detours.ts';
import { exportedEarlier, RECORD, usersOwn } from '../claude-code/earlier-eval.ts';
import { settingsFiles } from '../claude-code/settings-files.ts';
import { surveyOf } from '../claude-code/survey.ts';
import {
  HEADERS,
  hasCredential,
  otherHeaders,
  takesLogin,
  variablesFor,
  WINDOW,
  windowWarning,
} from '../claude-code/variables.ts';
import { isRunning, surveyAt } from './ask-gateway.ts';
import { type ClientToken, clientTokenOf } from './client-token.ts';
import { routesNote } from './describe.ts';
import { type Flags, remoteUrlOf, settingsOf, urlOf } from './settings.ts';
import { quoted } from './shell.ts';

/** The shell fills in the token and the user's other headers, so that neither is printed. */
function tokenLine({ variable }: ClientToken): string {
  // The user's own headers are kept, without the token's line that an earlier eval added.
  const kept = otherHeaders(process.env).length ? `\${${HEADERS}%?x-turnout-token:*}\n` : '';
  return `export ${HEADERS}="${kept}x-turnout-token: \${${variable}:?must hold the token of the gateway}"`;
}

/** Standard output is for `eval` alone. Advice goes to standard error. */
export async function env(model: string, flags: Flags & { url?: string }): Promise<void> {
  const own = usersOwn(process.env);
  const { config, file, host, port } = await settingsOf(flags);
  const remote = remoteUrlOf(flags.url);
  const url = remote ?? urlOf(host, port);
  const files = await settingsFiles([], own);
  refuseDetours(files, url, 'Remove that, or run turnout claude, which outranks all but managed settings.');
  const token = clientTokenOf(config.auth);
  const asks = remote !== undefined || (!file && (await isRunning(url)));
  const survey = await (asks ? surveyAt(url, token?.value, model) : surveyOf(config, model, token?.caller));
  if (survey.access === 'none') {
    if (asks || token?.caller?.models) {
      throw new Error(`The gateway has no route for ${model}, or your token may not ask for it.`);
    }
    throw new Error(
      `No route matches ${model}. ${routesNote(config)} Check its spelling, or add a route to ${file ?? 'a config file'}.`,
    );
  }

  // A login is assumed, unless the user has set the placeholder token to say that they have none.
  const connection = { ...survey, url, hasLogin: hasCredential(own) || !own.ANTHROPIC_AUTH_TOKEN };
  const autoMode = autoModeFor(connection, [], own, files);
  const variables = { ...variablesFor(connection, own), ...autoMode.variables };
  const exports = {
    ...variables,
    ...proxyExemption(own, url),
    ANTHROPIC_MODEL: model,
    [RECORD]: JSON.stringify(variables),
  };
  // An earlier eval may have left another model's settings, and a cloud's switch would outrank the base URL.
  const stale = [...new Set([WINDOW, ...exportedEarlier(process.env), ...switchesOn(own)])].filter(
    (name) => !(name in variables),
  );
  const lines = [
    ...Object.entries(exports).map(([name, value]) => `export ${name}=${quoted(value)}`),
    ...stale.map((name) => `unset ${name}`),
    ...(token ? [tokenLine(token)] : []),
  ];
  console.log(lines.join('\n'));

  const mapped = survey.access === 'provider';
  const notes = [
    windowWarning(connection, { ...own, ...variables }),
    autoMode.note,
    !mapped && `${model} passes through to Anthropic.`,
    mapped &&
      takesLogin(survey) &&
      connection.hasLogin &&
      !hasCredential(own) &&
      'Your Anthropic login stays in use. If you have none, set ANTHROPIC_AUTH_TOKEN=turnout, and run this again.',
    token && !own[token.variable] && `The token must be in ${token.variable} in your shell.`,
  ];
  for (const note of notes) if (note) console.error(`# ${note}`);
}
