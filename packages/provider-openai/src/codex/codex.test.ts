import { mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { gateway, pool } from '@turnout/core';
import { guarantees } from '@turnout/guarantees';
import express from 'express';
import { afterTest, ask, inSession, listen, quiet, serve } from '../../../tests/kit.ts';
import { MODEL, setUp, THINKING } from '../responses/test-kit.ts';
import { codex } from './codex.ts';

function jwt(secondsLeft, claims = {}) {
  const payload = JSON.stringify({ exp: Math.round(Date.now() / 1000) + secondsLeft, ...claims });
  return `header.${Buffer.from(payload).toString('base64url')}.signature`;
}

const NEW_TOKEN = jwt(3600, { name: 'new' });
const saved = (access_token, fields = {}) => ({
  auth_mode: 'chatgpt',
  unknown: { kept: true },
  tokens: { access_token, refresh_token: 'refresh-1', account_id: 'account-1', extra: 1, ...fields },
});

async function withLogin(login, { script, options, onRefresh, name = 'auth.json' } = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'turnout-codex-'));
  afterTest(() => rm(folder, { recursive: true }));
  const authFile = join(folder, name);
  const save = (value) =>
    writeFile(authFile, typeof value === 'string' ? value : JSON.stringify(value), { mode: 0o644 });
  if (login) await save(login);
  const forms = [];
  const tokenUrl = await listen(
    express().use(express.urlencoded(), async (req, res) => {
      forms.push(req.body);
      const [status, body] = (await onRefresh?.(save)) ?? [
        200,
        { access_token: NEW_TOKEN, refresh_token: 'refresh-2' },
      ];
      res.status(status).json(body);
    }),
  );
  const create = ({ baseUrl }) =>
    codex({ baseUrl: `${baseUrl}/backend-api/codex`, authFile, tokenUrl, ...options });
  const kit = await setUp({ script, create });
  const bearers = () => kit.mock.requests.map(({ headers }) => headers.authorization.slice('Bearer '.length));
  return { ...kit, create, folder, authFile, forms, bearers, read: () => readFile(authFile, 'utf8') };
}

test('it calls the backend with the saved login, and without the fields that it refuses', async () => {
  const token = jwt(3600);
  const { sent, mock, forms, provider, authFile } = await withLogin(saved(token));
  const body = await sent(
    {
      thinking: THINKING,
      temperature: 1,
      messages: [
        { role: 'user', content: 'Hi' },
        { role: 'system', content: 'Note' },
      ],
    },
    { headers: { 'x-claude-code-session-id': 's-1' } },
  );
  expect(mock.requests[0]).toMatchObject({
    path: '/backend-api/codex/responses',
    headers: { authorization: `Bearer ${token}`, 'chatgpt-account-id': 'account-1', 'session-id': 's-1' },
  });
  expect([body.max_output_tokens, body.temperature, forms]).toEqual([undefined, undefined, []]);
  expect(provider.describe().credential).toEqual({ source: authFile, set: true });
  expect(provider.model(MODEL).efforts).not.toContain('none');
});

test('the account can come from the token, the token from apiKey, and the cap can be sent', async () => {
  const apiKey = jwt(3600, { 'https://api.openai.com/auth': { chatgpt_account_id: 'account-2' } });
  const { post, mock } = await withLogin(undefined, { options: { apiKey, sendMaxTokens: true } });
  await post();
  expect(mock.requests[0]).toMatchObject({
    headers: { 'chatgpt-account-id': 'account-2' },
    body: { max_output_tokens: 100 },
  });
});

test('requests to two providers share one refresh, which keeps unknown keys and makes the file private', async () => {
  const { post, create, forms, bearers, read, authFile, folder } = await withLogin(saved(jwt(60)));
  const second = await setUp({ create });
  const replies = await Promise.all([post(), second.post(), post(), second.post()]);
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
  expect(forms).toEqual([
    { grant_type: 'refresh_token', refresh_token: 'refresh-1', client_id: expect.any(String) },
  ]);
  expect(bearers()).toEqual([NEW_TOKEN, NEW_TOKEN]);
  expect(JSON.parse(await read())).toEqual({
    ...saved(NEW_TOKEN, { refresh_token: 'refresh-2' }),
    last_refresh: expect.any(String),
  });
  expect([(await stat(authFile)).mode & 0o777, await readdir(folder)]).toEqual([0o600, ['auth.json']]);
});

test.each([
  [[400, { error: { code: 'refresh_token_reused', message: 'Used: refresh-1' } }], 401],
  [[503, {}], 502],
  [[200, {}], 502],
])('a refresh that gets %j leaves the file as it was, and says to log in', async (answer, expected) => {
  const { post, read, mock } = await withLogin(saved(jwt(-1)), { onRefresh: () => answer });
  const before = await read();
  const { status, text } = await post();
  expect([status, await read(), mock.requests]).toEqual([expected, before, []]);
  expect(text).toContain('codex login');
  expect(text).not.toContain('refresh-1');
});

test('when the CLI wins the race to refresh, its token is used', async () => {
  const theirs = jwt(3600, { name: 'cli' });
  const onRefresh = (save) => save(saved(theirs)).then(() => [400, { error: 'invalid_grant' }]);
  const { post, bearers } = await withLogin(saved(jwt(-1)), { onRefresh });
  expect([(await post()).status, bearers()]).toEqual([200, [theirs]]);
});

test('a token that the backend refuses is refreshed, once', async () => {
  const token = jwt(3600);
  const { post, bearers, forms } = await withLogin(saved(token), {
    script: () => ({ status: 401, error: 'Revoked.' }),
  });
  const { status, json } = await post();
  expect([status, bearers(), forms.length]).toEqual([401, [token, NEW_TOKEN], 1]);
  expect(json.error.message).toBe('Revoked.');
});

test.each([
  [undefined, 'ENOENT'],
  ['{ broken', 'no ChatGPT login'],
  [{ OPENAI_API_KEY: 'key', tokens: null }, 'openai-responses'],
  [saved(jwt(-1), { refresh_token: null }), 'no_refresh_token'],
])('a login that cannot work names the cause and the fix (%#)', async (login, cause) => {
  const { status, json } = await (await withLogin(login)).post();
  expect([status, json.error.message]).toEqual([401, expect.stringContaining('codex login')]);
  expect(json.error.message).toContain(cause);
});

test.each(['/backend-api', '/backend-api/codex/', '/backend-api/codex/responses'])(
  'the base %s works',
  (path) => {
    expect(codex({ baseUrl: `http://127.0.0.1:1${path}`, apiKey: 'x' }).describe().url).toBe(
      'http://127.0.0.1:1/backend-api/codex/responses',
    );
  },
);

test.each([503, 400])(
  'a token that is still valid serves on when its early refresh gets %d',
  async (status) => {
    const token = jwt(200);
    const { post, bearers, forms } = await withLogin(saved(token), { onRefresh: () => [status, {}] });
    expect([(await post()).status, (await post()).status]).toEqual([200, 200]);
    expect([bearers(), forms.length]).toEqual([[token, token], 1]);
  },
);

const SPENT = {
  status: 429,
  body: { error: { type: 'usage_limit_reached', message: 'Spent.', resets_in_seconds: 9000 } },
};

test('a spent plan says when it renews, and is not to be retried', async () => {
  const { status, headers } = await (await withLogin(saved(jwt(3600)), { script: [SPENT] })).post();
  expect([status, headers.get('retry-after'), headers.get('x-should-retry')]).toEqual([429, '9000', 'false']);
});

test('pooled logins keep their own tokens, refreshes and conversations, and a spent one hands them over', async () => {
  let isSpent = false;
  const script = ({ headers }) =>
    isSpent && headers['chatgpt-account-id'] === 'ann' ? SPENT : { text: 'OK' };
  const bobToken = jwt(3600, { name: 'bob' });
  const ann = await withLogin(saved(jwt(-1), { account_id: 'ann' }), { script });
  const bob = await withLogin(saved(bobToken, { account_id: 'bob' }));
  const provider = pool([ann, bob].map(({ create }) => create({ baseUrl: ann.mock.url })));
  const client = await serve(gateway({ routes: [{ model: MODEL, provider }], log: quiet }));
  async function accounts() {
    const served = [];
    for (let session = 0; session < 24; session++) {
      expect((await client.post(ask({ model: MODEL }), inSession(`s-${session}`))).status).toBe(200);
      served.push(ann.mock.requests.at(-1).headers['chatgpt-account-id']);
    }
    return served;
  }

  const first = await accounts();
  expect(new Set(first)).toEqual(new Set(['ann', 'bob']));
  expect(ann.bearers()).toEqual(first.map((account) => (account === 'ann' ? NEW_TOKEN : bobToken)));
  expect([ann.forms.length, bob.forms.length]).toEqual([1, 0]);
  expect(await accounts()).toEqual(first);
  isSpent = true;
  expect(new Set(await accounts())).toEqual(new Set(['bob']));
});

test.each([
  [{ chatgpt_data_residency: 'us' }, ['us', undefined]],
  [{ chatgpt_compute_residency: 'eu', chatgpt_account_is_fedramp: true }, ['eu', 'true']],
  [{ chatgpt_compute_residency: 'no_constraint', chatgpt_account_is_fedramp: false }, [undefined, undefined]],
])('the claims %j choose the region', async (claims, expected) => {
  const { post, mock } = await withLogin(saved(jwt(3600, { 'https://api.openai.com/auth': claims })));
  await post();
  const { headers } = mock.requests[0];
  expect([headers['x-openai-internal-codex-residency'], headers['x-openai-fedramp']]).toEqual(expected);
});

// Permissions do not bind root. A name that leaves no room for a temporary file's suffix stops every user.
test.each([
  [60, 200],
  [-1, 500],
])('a login with %d seconds left is not refreshed if it could not be saved', async (seconds, status) => {
  const { post, forms } = await withLogin(saved(jwt(seconds)), { name: 'a'.repeat(255) });
  expect([(await post()).status, forms]).toEqual([status, []]);
});

test('a refreshed login whose write fails serves from memory, and is saved once it can be', async () => {
  // The folder goes away during the exchange, and then comes back.
  const onRefresh = () => rename(kit.folder, `${kit.folder}-away`);
  const kit = await withLogin(saved(jwt(-1)), { onRefresh });
  expect((await kit.post()).status).toBe(200);
  await rename(`${kit.folder}-away`, kit.folder);
  expect([(await kit.post()).status, kit.forms.length, kit.bearers()]).toEqual([
    200,
    1,
    [NEW_TOKEN, NEW_TOKEN],
  ]);
  expect(JSON.parse(await kit.read()).tokens.refresh_token).toBe('refresh-2');
});

test('the answer ends at max_tokens, although the backend takes no cap', async () => {
  const { provider } = await withLogin(saved(jwt(3600)), { script: [{ text: 'word '.repeat(500) }] });
  const { post } = await serve(
    gateway({ routes: [{ model: '*', provider }], use: [guarantees()], log: quiet }),
  );
  const { content, stop_reason } = (await post(ask({ model: MODEL, max_tokens: 50 }))).json;
  expect([stop_reason, content[0].text.length]).toEqual(['max_tokens', 200]);
});
