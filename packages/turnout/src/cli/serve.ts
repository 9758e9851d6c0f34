import type { Logger } from '@turnout/core';
import { routesOf } from '../config/routes.ts';
import { isExactId } from '../config/targets.ts';
import { DEFAULT_TOKEN_ENV, needsToken } from '../preset/auth.ts';
import { loggingOf, surviveLogFailures } from '../preset/logging.ts';
import { describeConfig } from './describe.ts';
import { tuneHeap } from './heap.ts';
import { type RunningServer, startServer } from './server.ts';
import { type Flags, type Settings, settingsOf } from './settings.ts';
import { commandName, quoted } from './shell.ts';
import { exportTraces } from './traces.ts';

// Within the 30 seconds that Kubernetes and ECS allow by default.
const SHUTDOWN_MS = 25_000;

function nextSteps({ config, file }: Settings, { url, port }: RunningServer): string[] {
  const model = routesOf(config)
    .map((route) => route.model)
    .find(isExactId);
  const body = JSON.stringify({ model, max_tokens: 200, messages: [{ role: 'user', content: 'Hello' }] });
  const { tokenEnv = DEFAULT_TOKEN_ENV } = config.auth || {};
  const token = needsToken(config.auth) && ` -H "x-turnout-token: $${tokenEnv}"`;
  const variables = `${file ? `TURNOUT_CONFIG=${quoted(file)} ` : ''}${port === 3001 ? '' : `PORT=${port} `}`;
  return [
    'Next, in another terminal:',
    ...(model ? [`  curl ${quoted(`${url}/v1/messages`)}${token || ''} -d ${quoted(body)}`] : []),
    `  ${variables}${commandName()} claude${model ? ` --model ${quoted(model)}` : ''}`,
    ...(file ? [] : [`To map your own models: ${commandName()} init`]),
  ];
}

async function banner(settings: Settings, server: RunningServer): Promise<string> {
  const { config, file } = settings;
  return [
    `Turnout is listening on ${server.url}`,
    ...(config.inspector === false ? [] : [`The inspector is at ${server.url}/inspector/`]),
    ...(config.ledger ? [`The bill is at ${server.url}/usage.json`] : []),
    '',
    file ? `Routes of ${file}:` : 'Routes (there is no config file here):',
    ...(await describeConfig(settings)),
    '',
    ...nextSteps(settings, server),
  ].join('\n');
}

/** Resolves to the first of these signals. The handlers stay: under npm a signal comes twice, and must cut nothing. */
function firstOf(signals: readonly NodeJS.Signals[]): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    for (const signal of signals) process.on(signal, () => resolve(signal));
  });
}

/** The command's own messages. They are shown at every level, and as JSON where the log is. */
function voiceOf({ log }: Settings['config']): Pick<Logger, 'info' | 'warn'> {
  const isJson = typeof log === 'object' && 'format' in log && log.format === 'json';
  return (isJson && loggingOf({ format: 'json' }).log) || console;
}

/** Resolves when the server has stopped. SIGTERM waits for open requests, and Ctrl-C does not. */
export async function serve(flags: Flags): Promise<void> {
  surviveLogFailures();
  const settings = await settingsOf(flags);
  const { config } = settings;
  const voice = voiceOf(config);
  const flushTraces = config.telemetry ? await exportTraces((message) => voice.warn(message)) : undefined;
  const server = await startServer(settings, (message) => voice.warn(message));
  tuneHeap();
  // With nothing to store, Ctrl-C keeps its default, and ends the process at once.
  const stopped = firstOf(config.ledger || config.telemetry ? ['SIGTERM', 'SIGINT'] : ['SIGTERM']);
  console.log(await banner(settings, server));

  const signal = await stopped;
  const limitMs = signal === 'SIGINT' ? 0 : (config.server?.shutdownTimeoutMs ?? SHUTDOWN_MS);
  voice.info(limitMs ? `Stopping. Open requests have ${limitMs / 1000} s to finish.` : 'Stopping.');
  const finished = await server.stop(limitMs);
  if (!finished && limitMs) voice.warn('Some requests had not finished, and were cut.');
  await flushTraces?.();
  if (signal === 'SIGINT') process.exitCode = 130;
}
