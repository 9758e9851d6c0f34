import { join } from 'node:path';
import { expect, jest, test } from '@jest/globals';
import { ask, serve } from '../../../tests/kit.ts';
import { loadConfig, turnout } from '../index.ts';
import { folder } from '../test-kit.ts';
import { checkExposure } from './address.ts';
import { readDotenv } from './dotenv.ts';
import { token } from './token.ts';

const LONG = 'sixteen-of-these';

test.each([
  ['0.0.0.0', { token: LONG.slice(1) }, 'guess the token in auth.token'],
  ['::', { token: LONG, callers: { ann: { token: 'short' } } }, 'guess the token in auth.callers.ann.token'],
  ['192.168.1.9', false, 'could spend your keys'],
])('listening at %s with %j is refused', (address, auth, message) => {
  expect(() => checkExposure(address, auth)).toThrow(message);
  expect(() => checkExposure('::1', auth)).not.toThrow();
});

const read = async (text) => readDotenv(join(await folder({ '.env': text }), '.env'), { passthrough: false });

test.each(['TURNOUT_TOKEN=k#9vQ2', 'TURNOUT_TOKEN=#9vQ2', 'export OPENAI_API_KEY=k#9vQ2 # Mine'])(
  'the .env line %s is refused, and not quoted',
  async (line) => {
    await expect(read(line)).rejects.toThrow(/^(?!.*9vQ2).*a # cuts the value of [A-Z_]+ short/);
  },
);

test.each([
  ['TURNOUT_TOKEN="k#9"', 'k#9'],
  ["TURNOUT_TOKEN='k#9'#Mine", 'k#9'],
  ['TURNOUT_TOKEN=k9 # Mine#2', 'k9'],
  ['# Mine\rTURNOUT_TOKEN=k9\rPORT=1\r', 'k9'],
  ['## Mine\nCOLOUR=#fff\n#TURNOUT_TOKEN=a#b\nTURNOUT_TOKEN=k9', 'k9'],
])('the .env text %j is read whole', async (text, value) => {
  expect((await read(text)).variables).toEqual({ TURNOUT_TOKEN: value });
});

test.each(['ann', 'operator', '007', 'a: "b"'])(
  'the lines that turnout token prints let %s in',
  async (name) => {
    const log = jest.spyOn(console, 'log').mockImplementation(() => {});
    token(name);
    const [, secret, , lines] = log.mock.calls[0][0].split('\n\n');
    log.mockRestore();
    expect(lines).not.toContain(secret);

    const config = await loadConfig(
      join(await folder({ 'a.yaml': `${lines}\npassthrough: false` }), 'a.yaml'),
    );
    const callers = [];
    const when = (_request, { caller }) => callers.push(caller.id) > 0;
    const { post } = await serve(
      turnout({
        ...config,
        providers: { d: { plugin: 'demo' } },
        routes: [{ model: 'test', provider: 'd', when }],
      }),
    );
    const statusWith = async (key) => (await post(ask(), { headers: { 'x-api-key': key } })).status;
    expect([await statusWith(secret), await statusWith(/sha256:\w+/.exec(lines)[0])]).toEqual([200, 401]);
    expect(callers).toEqual([name]);
  },
);
