import { routesOf } from '../config/routes.ts';
import { isExactId } from '../config/targets.ts';
import { DEFAULT_TOKEN_ENV, needsToken } from '../preset/auth.ts';
import { output, voiceOf } from '../preset/logging.ts';
import { describeConfig } from './describe.ts';
import { tuneHeap } from './heap.ts';
import { Reloader } from './reloader.ts';
import { type RunningServer, startServer } from './server.ts';
import { type Flags, type Settings, settingsOf } from './settings.ts';
import { commandName, quoted } from './shell.ts';
import { untilStopped } from './signals.ts';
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

/** Resolves when the server has stopped. SIGTERM waits for open requests, and Ctrl-C does not. */
export async function serve(flags: Flags): Promise<void> {
  const settings = await settingsOf(flags);
  const warn = (message: string): void => voiceOf(settings.config).warn(message);
  const flushTraces = settings.config.telemetry ? await exportTraces(warn) : undefined;
  const server = await startServer(settings, warn);
  tuneHeap();
  const reloader = new Reloader(settings, flags, server);
  const stopped = untilStopped(() => void reloader.reload());
  output.info(await banner(settings, server));

  const signal = await stopped;
  reloader.stop();
  const { config } = server.preset.plan;
  const voice = voiceOf(config);
  const { shutdownTimeoutMs = SHUTDOWN_MS } = config.server ?? {};
  const limitMs = signal === 'SIGINT' ? 0 : shutdownTimeoutMs;
  voice.info(limitMs ? `Stopping. Open requests have ${limitMs / 1000} s to finish.` : 'Stopping.');
  const finished = await server.stop(limitMs);
  if (!finished && limitMs) voice.warn('Some requests had not finished, and were cut.');
  await flushTraces?.();
  if (signal === 'SIGINT') process.exitCode = 130;
}
