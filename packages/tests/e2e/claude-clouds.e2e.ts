import { expect, jest, test } from '@jest/globals';
import { AWS_KEYS, CLOUD_KEY, CLOUDS, mockCloud, THROTTLED, verifiedScope } from '../mock-clouds.ts';
import { gatewayTo, RUN_LIMIT_MS, refusalsOf, upstream, workspace } from './claude-kit.ts';

jest.setTimeout(RUN_LIMIT_MS);

const ENV = { ...AWS_KEYS, AWS_EC2_METADATA_DISABLED: 'true', CLOUD_KEY };

/** Has Claude Code read two files, through the first cloud and then the others. Bedrock's requests are signed. */
async function readTwoFiles(names, refuse?) {
  const { claude, read, path } = await workspace({ 'a.txt': 'apple', 'b.txt': 'banana' });
  const model = await upstream([
    { thinking: 'The first file.', toolCalls: [read('a.txt')] },
    { thinking: 'The second.', toolCalls: [read('b.txt')] },
    { text: 'Two fruits.' },
  ]);
  const clouds = [];
  const providers = {};
  for (const name of names) {
    const cloud = await mockCloud(model, clouds.length === 0 ? refuse : undefined);
    const key = CLOUDS[name].preset === 'bedrock' ? {} : { apiKeyEnv: 'CLOUD_KEY' };
    providers[name] = { plugin: 'anthropic', ...CLOUDS[name], baseUrl: cloud.url, ...key };
    clouds.push(cloud);
  }
  const [first, ...fallbacks] = names.map((provider) => ({ provider }));
  const routes = [{ model: 'claude-*', ...first, fallbacks }];
  const gateway = await gatewayTo(model, { providers, routes }, { ...ENV, HOME: path('.') });
  const { result } = await claude(gateway.url, 'Read the files.', { model: 'claude-opus-5' });

  expect(result).toMatchObject({ is_error: false, result: 'Two fruits.' });
  // The mock refuses a signature that it did not make.
  expect(refusalsOf(model)).toEqual([]);
  const history = JSON.stringify(model.requests.at(-1).body.messages);
  expect(history).toMatch(/The first file\..*apple.*The second\..*banana/);
  return clouds;
}

test.each(['bedrock', 'invoke', 'vertex', 'foundry'])(
  'Claude Code finishes a tool loop on %s',
  async (name) => {
    const [{ requests }] = await readTwoFiles([name]);
    expect(requests.map(({ betas }) => betas.includes('context-management-2025-06-27'))).toEqual([
      true,
      true,
      true,
    ]);
  },
);

test('a task finishes on Vertex when Bedrock starts to throttle halfway', async () => {
  let calls = 0;
  const [bedrock, vertex] = await readTwoFiles(['bedrock', 'vertex'], () => ++calls > 1 && THROTTLED);
  // The second turn met the 429, and the third went to Vertex at once.
  expect(bedrock.requests.map((request) => verifiedScope(request))).toEqual(
    Array(2).fill('us-east-1/bedrock'),
  );
  expect(vertex.requests).toHaveLength(2);
});

test('two betas that Bedrock refuses without naming them cost Claude Code no other', async () => {
  const isRefused = (beta) => /^(claude-code|thinking-token-count)-/.test(beta);
  const refuse = ({ betas }) =>
    betas.some(isRefused) && { status: 400, body: { message: 'invalid beta flag' } };
  const [{ requests }] = await readTwoFiles(['invoke'], refuse);
  const kept = requests[0].betas.filter((beta) => !isRefused(beta));
  expect(requests[0].betas.length - kept.length).toBe(2);
  expect(requests.slice(-3).map(({ betas }) => betas)).toEqual([kept, kept, kept]);
});
