// The clouds' libraries run in a gateway of their own, which has none of this machine's environment. Each is given
// one made-up source of credentials, so that it looks for no metadata server.
import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { AnthropicBedrock, AnthropicBedrockMantle } from '@anthropic-ai/bedrock-sdk';
import { AnthropicFoundry } from '@anthropic-ai/foundry-sdk';
import { AnthropicVertex } from '@anthropic-ai/vertex-sdk';
import { expect, jest, test } from '@jest/globals';
import { mockUpstream } from '@turnout/testing';
import { build } from 'esbuild';
import { afterTest, ask, clientOf, listen } from './kit.ts';
import { AWS_KEYS, CLOUD_KEY, CLOUDS, mockCloud, verifiedScope } from './mock-clouds.ts';
import { serveProcess, TURNOUT_BIN } from './serve-process.ts';

jest.setTimeout(60_000);

const ARN = 'arn:aws:bedrock:us-east-1:123456789012:inference-profile/us.anthropic.claude-opus-5';
const REQUEST = {
  max_tokens: 2000,
  system: [{ type: 'text', text: 'Sé breve → 😀', cache_control: { type: 'ephemeral' } }],
  messages: [{ role: 'user', content: 'Hi' }],
  thinking: { type: 'adaptive' },
  output_config: { effort: 'high' },
  tools: [{ name: 'Read', input_schema: { type: 'object' } }],
  context_management: { edits: [{ type: 'clear_thinking_20251015' }] },
  betas: ['context-management-2025-06-27', 'effort-2025-11-24'],
};

async function setUp() {
  const home = await mkdtemp(join(tmpdir(), 'turnout-cloud-'));
  afterTest(() => rm(home, { recursive: true, force: true }));
  const claude = await mockUpstream();
  afterTest(() => claude.close());
  const cloud = await mockCloud(claude);
  async function file(name, text) {
    await writeFile(join(home, name), text, { mode: 0o700 });
    return join(home, name);
  }
  /** Each key of `ways` is a model, and its value the provider's options with an `upstreamModel`. */
  async function gatewayTo(ways, env) {
    const config = { providers: {}, routes: [], passthrough: false, middlewares: { effortMapper: false } };
    for (const [model, { upstreamModel, ...options }] of Object.entries(ways)) {
      config.providers[model] = { plugin: 'anthropic', baseUrl: cloud.url, ...options };
      config.routes.push({ model, provider: model, upstreamModel });
    }
    const closed = { HOME: home, AWS_EC2_METADATA_DISABLED: 'true', METADATA_SERVER_DETECTION: 'none' };
    const gateway = await serveProcess(config, { env: { ...closed, ...env } });
    afterTest(() => gateway.stop('SIGKILL'));
    return { ...gateway, ...clientOf(gateway.url) };
  }
  /** What the cloud gets through the gateway, and from its maker's SDK. The URL, body and betas must be the same. */
  async function compare(gateway, model, sdk, upstreamModel) {
    const ours = await gateway.sdk.beta.messages.stream({ ...REQUEST, model }).finalText();
    const theirs = await sdk.beta.messages.stream({ ...REQUEST, model: upstreamModel }).finalText();
    const pair = cloud.requests.slice(-2);
    const [sent, expected] = pair.map(({ url, body, betas }) => ({
      url: url.replace('?beta=true', ''),
      body,
      betas,
    }));
    expect([ours, sent]).toEqual([theirs, expected]);
    return pair;
  }
  return { home, cloud, file, gatewayTo, compare };
}

test("Bedrock gets what AWS's clients send, with a signature that verifies", async () => {
  const { cloud, gatewayTo, compare } = await setUp();
  const upstreamModel = 'claude-opus-5';
  const gateway = await gatewayTo(
    {
      invoke: { ...CLOUDS.invoke, upstreamModel },
      arn: { ...CLOUDS.invoke, upstreamModel: ARN },
      messages: { ...CLOUDS.bedrock, upstreamModel },
      mantle: { ...CLOUDS.mantle, upstreamModel },
    },
    AWS_KEYS,
  );
  const {
    AWS_ACCESS_KEY_ID: awsAccessKey,
    AWS_SECRET_ACCESS_KEY: secret,
    AWS_SESSION_TOKEN: awsSessionToken,
  } = AWS_KEYS;
  const shared = { apiKey: null, awsRegion: 'us-east-1', awsAccessKey, awsSessionToken, maxRetries: 0 };
  const invoke = new AnthropicBedrock({ ...shared, awsSecretKey: secret, baseURL: cloud.url });
  // The runtime's Messages endpoint has no client of its own. Mantle's differs only in the service that it signs for.
  const mantle = new AnthropicBedrockMantle({
    ...shared,
    awsSecretAccessKey: secret,
    baseURL: `${cloud.url}/anthropic`,
  });
  const scopes = async (...ways) =>
    (await compare(gateway, ...ways)).map((request) => verifiedScope(request));
  const [RUNTIME, MANTLE] = ['us-east-1/bedrock', 'us-east-1/bedrock-mantle'];

  expect(await scopes('invoke', invoke, 'us.anthropic.claude-opus-5')).toEqual([RUNTIME, RUNTIME]);
  expect(await scopes('arn', invoke, ARN)).toEqual([RUNTIME, RUNTIME]);
  expect(await scopes('messages', mantle, 'us.anthropic.claude-opus-5')).toEqual([RUNTIME, MANTLE]);
  expect(await scopes('mantle', mantle, 'anthropic.claude-opus-5')).toEqual([MANTLE, MANTLE]);
  expect(cloud.requests[0].headers['x-amz-security-token']).toBe(awsSessionToken);
  expect(verifiedScope({ ...cloud.requests[0], bytes: Buffer.from('{}') })).toBeUndefined();
});

test("Vertex gets what Google's client sends, with a token of ADC that is renewed when it is refused", async () => {
  const { cloud, file, gatewayTo, compare } = await setUp();
  let tokens = 0;
  const token_url = await listen((_req, res) =>
    res
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ access_token: `${CLOUD_KEY}-${++tokens}`, expires_in: 3600 })),
  );
  const login = {
    type: 'external_account',
    audience: 'made-up',
    subject_token_type: 'urn:ietf:params:oauth:token-type:jwt',
    token_url,
    credential_source: { file: await file('subject', 'made-up') },
  };
  const gateway = await gatewayTo(
    { 'claude-haiku-4-5': CLOUDS.vertex, 'claude-opus-5': CLOUDS.vertex },
    { GOOGLE_APPLICATION_CREDENTIALS: await file('adc.json', JSON.stringify(login)) },
  );
  const authorization = `Bearer ${CLOUD_KEY}-1`;
  const authClient = { getRequestHeaders: async () => new Headers({ authorization }) };
  const sdk = new AnthropicVertex({
    region: 'global',
    projectId: 'my-project',
    authClient,
    baseURL: `${cloud.url}/v1`,
  });
  const [ours] = await compare(gateway, 'claude-opus-5', sdk, 'claude-opus-5');
  expect(ours.headers.authorization).toBe(authorization);

  const counted = { model: 'claude-opus-5', messages: REQUEST.messages };
  await gateway.sdk.messages.countTokens(counted);
  await sdk.messages.countTokens(counted);
  const [count, theirs] = cloud.requests.slice(-2);
  expect([count.url, count.body, tokens]).toEqual([theirs.url, theirs.body, 1]);

  cloud.refuse = ({ headers }) =>
    headers.authorization === authorization && { status: 401, body: { message: 'Expired.' } };
  expect([(await gateway.post(ask({ model: 'claude-opus-5' }))).status, tokens]).toEqual([200, 2]);
});

test("Foundry gets what Microsoft's client sends, with a token of Entra", async () => {
  const { home, cloud, file, gatewayTo, compare } = await setUp();
  const token = JSON.stringify({ accessToken: CLOUD_KEY, expires_on: 4e9 });
  await file('az', `#!/bin/sh\ncase "$*" in *https://ai.azure.com*) echo '${token}';; *) exit 1;; esac\n`);
  const gateway = await gatewayTo(
    { 'claude-opus-5': { preset: 'foundry' } },
    { AZURE_TOKEN_CREDENTIALS: 'AzureCliCredential', PATH: [home, process.env.PATH].join(delimiter) },
  );
  const azureADTokenProvider = async () => CLOUD_KEY;
  const sdk = new AnthropicFoundry({
    azureADTokenProvider,
    apiKey: '',
    resource: null,
    baseURL: `${cloud.url}/anthropic`,
  });
  const pair = await compare(gateway, 'claude-opus-5', sdk, 'claude-opus-5');
  expect(pair.map(({ headers }) => headers.authorization)).toEqual(Array(2).fill(`Bearer ${CLOUD_KEY}`));
});

test("a profile's keys are read again when they have expired, and a chain with none says what to do", async () => {
  const { cloud, file, gatewayTo } = await setUp();
  const keys = (token) =>
    file(
      'keys',
      `[work]\naws_access_key_id=AKID\naws_secret_access_key=${AWS_KEYS.AWS_SECRET_ACCESS_KEY}\naws_session_token=${token}\n`,
    );
  const way = (profile) => ({ ...CLOUDS.bedrock, profile, upstreamModel: 'claude-opus-5' });
  const gateway = await gatewayTo(
    { work: way('work'), none: way('none') },
    { AWS_SHARED_CREDENTIALS_FILE: await keys('old') },
  );
  expect((await gateway.post(ask({ model: 'work' }))).status).toBe(200);

  await keys('new');
  const expired = { status: 403, body: { message: 'The security token included in the request is expired' } };
  cloud.refuse = ({ headers }) => headers['x-amz-security-token'] === 'old' && expired;
  expect((await gateway.post(ask({ model: 'work' }))).status).toBe(200);

  const { status, text } = await gateway.post(ask({ model: 'none' }));
  expect([status, text, cloud.requests.length]).toEqual([401, expect.stringContaining('aws sso login'), 3]);
});

test('with no library, a cloud with a key starts, and one with none names the command that installs it', async () => {
  const { home } = await setUp();
  const contents = `
    import { anthropic } from '../provider-anthropic/dist/index.js';
    for (const options of ${JSON.stringify([CLOUDS.bedrock, CLOUDS.vertex, CLOUDS.foundry])}) {
      anthropic({ ...options, apiKeyEnv: 'CLOUD_KEY' });
      try { anthropic(options); } catch (error) { console.log(error.message.split('run: ')[1]); }
    }`;
  // A bundle in an empty folder has no node_modules to find a library in.
  const outfile = join(home, 'app.cjs');
  const stdin = { contents, resolveDir: fileURLToPath(new URL('.', import.meta.url)) };
  await build({ stdin, outfile, bundle: true, platform: 'node', logLevel: 'silent', tsconfigRaw: {} });
  const { stdout } = await promisify(execFile)(process.execPath, [outfile], { cwd: home, env: {} });
  expect(stdout.trim().split('\n')).toEqual([
    'npm install @aws-sdk/credential-provider-node @smithy/signature-v4',
    'npm install google-auth-library',
    'npm install @azure/identity',
  ]);
});

test("turnout check prints each cloud's URL and the source of its credential", async () => {
  const { home, cloud, file } = await setUp();
  const names = ['bedrock', 'vertex', 'foundry'];
  const providerOf = (name) => ({ plugin: 'anthropic', ...CLOUDS[name], baseUrl: cloud.url });
  const providers = Object.fromEntries(names.map((name) => [name, providerOf(name)]));
  providers.foundry.apiKeyEnv = 'CLOUD_KEY';
  const [first, ...fallbacks] = names.map((provider) => ({ provider }));
  const config = { providers, routes: [{ model: 'claude-*', ...first, fallbacks }], passthrough: false };
  const args = [TURNOUT_BIN, 'check', '--config', await file('turnout.json', JSON.stringify(config))];
  const { stdout } = await promisify(execFile)(process.execPath, args, {
    cwd: home,
    env: { HOME: home, CLOUD_KEY },
  });
  expect(stdout).toMatch(/\d\/anthropic\/v1\/messages .*AWS's credential chain\)/);
  expect(stdout).toMatch(
    /\/v1\/projects\/my-project\/locations\/global\/.*Application Default Credentials\)/,
  );
  expect(stdout).toMatch(/\d\/anthropic\/v1\/messages .*CLOUD_KEY is set\)/);
});
