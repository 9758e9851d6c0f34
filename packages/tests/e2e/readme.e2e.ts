// The commands of the README and of the guide, as they are written, for a user who has no Anthropic login.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { delimiter, dirname, join } from 'node:path';
import { pipeline } from 'node:stream';
import { promisify } from 'node:util';
import { expect, jest, test } from '@jest/globals';
import { folder } from '../../turnout/src/test-kit.ts';
import { afterTest } from '../kit.ts';
import { TURNOUT_BIN } from '../serve-process.ts';
import { RUN_LIMIT_MS } from './claude-kit.ts';
import { askOllama, llamaServer, MODEL, ollama } from './local-servers/servers.ts';
import { callText } from './local-servers/templates.ts';

jest.setTimeout(RUN_LIMIT_MS);

const CLAUDE = join(import.meta.dirname, 'claude-code/node_modules/.bin/claude');
const NAME = 'qwen3-coder';

/** `turnout init` looks at the usual ports of local servers, so the commands get a network of their own. */
const ISOLATED = ['--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];

/** Runs in that network. It leads one port to a Unix socket, which reaches outside, and then runs the commands. */
const INSIDE = `
const [port, socket, commands] = process.argv.slice(1);
const { connect, createServer } = require('node:net');
createServer((client) => require('node:stream').pipeline(client, connect(socket), client, () => {})).listen(port, '127.0.0.1', () =>
  require('node:child_process').spawn('sh', ['-ec', commands], { stdio: 'inherit' }).on('exit', process.exit));
`;

/** The page's block that begins with `turnout init`, without its comments. */
function commandsOf(page) {
  const [, block] = /```sh\n(turnout init.*?)\n```/s.exec(readFileSync(page, 'utf8'));
  return block.replace(/ +#.*/g, '');
}

async function withOllama(options) {
  const url = await ollama(options);
  await askOllama(url, '/api/copy', { source: MODEL, destination: NAME });
  return url;
}

test.each([
  ['README.md', 'llama-server', 8080, (options) => llamaServer(options, { args: ['--alias', NAME] })],
  ['docs/coding-agents.md', 'Ollama', 11_434, withOllama],
])('the commands of %s take Claude Code through a tool loop on %s', async (page, _, port, start) => {
  // Without the pinned copy, PATH would find one of the machine's.
  await realpath(CLAUDE);
  const home = await folder({
    'bin/turnout': `#!/bin/sh\nexec "${process.execPath}" "${TURNOUT_BIN}" "$@"`,
    'project/a.txt': '@apple@',
  });
  const cwd = join(home, 'project');
  const rules = [
    { cue: '@start@', reply: callText('Read', { file_path: join(cwd, 'a.txt') }) },
    { cue: '@apple@', reply: 'One fruit.' },
  ];
  const server = new URL(await start({ rules, window: 65_536 }));
  const socket = join(home, 'model.sock');
  const bridge = createServer((client) =>
    pipeline(client, connect(server.port, server.hostname), client, () => {}),
  );
  await once(bridge.listen(socket), 'listening');
  afterTest(() => void bridge.close());

  const commands = `${commandsOf(page)} -p 'Read the file: @start@' --allowedTools Read </dev/null`;
  const env = {
    PATH: [join(home, 'bin'), dirname(CLAUDE), process.env.PATH].join(delimiter),
    HOME: home,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
  };
  const inside = [process.execPath, '-e', INSIDE, String(port), socket, commands];
  const options = { cwd, env, timeout: RUN_LIMIT_MS };
  const { stdout } = await promisify(execFile)('unshare', [...ISOLATED, ...inside], options);
  expect(stdout).toMatch(/\nOne fruit\.\n$/);
});
