import { mkdir, readdir, readFile, stat, symlink, utimes, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { expect, jest, test } from '@jest/globals';
import { ask, quiet } from '../../tests/kit.ts';
import { Room } from './room.ts';
import { capturing, chatAt, gatewayOf, scratch, upstream } from './test-kit.ts';

const nameOf = (digit) => `req_${digit.repeat(32)}.capture.json`;
const long = (length, letter = 'x') => ask({ messages: [{ role: 'user', content: letter.repeat(length) }] });
const start = async (options, script?) =>
  capturing(gatewayOf(chatAt(await upstream(script))), { when: 'always', ...options });

test('makes its directory and its files private, and hides them from git', async () => {
  const { post, kept, dir } = await start();
  await post(ask());
  const [{ path }] = await kept();
  expect([(await stat(dir)).mode & 0o777, (await stat(path)).mode & 0o777]).toEqual([0o700, 0o600]);
  expect((await readdir(dir)).sort()).toEqual(['.gitignore', basename(path)]);
});

test('deletes its own old and unfinished files, and nothing else', async () => {
  const dir = await scratch();
  const others = ['notes.json', 'req_1.capture.json', `${nameOf('a')}.bak`];
  const then = new Date(Date.now() - 8 * 24 * 3600_000);
  for (const name of [...others, nameOf('a'), `${nameOf('b')}.tmp`]) {
    await writeFile(join(dir, name), '{}');
    await utimes(join(dir, name), then, then);
  }
  await writeFile(join(dir, nameOf('c')), '{}');
  await symlink('notes.json', join(dir, nameOf('d')));
  await mkdir(join(dir, nameOf('e')));
  const { piece } = await start({ dir });
  piece.start();
  await piece.flush();
  expect((await readdir(dir)).sort()).toEqual([...others, nameOf('c'), nameOf('d'), nameOf('e')].sort());
});

test('deletes the oldest files to stay within maxBytes', async () => {
  const { post, kept } = await start({ maxBytes: 100_000 });
  const ids = [];
  for (let turn = 1; turn <= 4; turn++) {
    ids.push((await post(long(20_000))).headers.get('request-id'));
    await kept(turn);
  }
  expect((await kept(4)).map(({ turn }) => turn.id)).toEqual(ids.slice(2));
});

test.each([
  ['a long request', long(100_000), 'No.'],
  ['a request that escapes make longer', long(12_000, '"'), 'No.'],
  ['a long reply', ask(), 'word '.repeat(40_000)],
])('stays within maxFileBytes with %s, and says what was cut', async (_name, body, text) => {
  const { post, kept } = await start({ maxFileBytes: 65_536 }, [{ text }]);
  expect((await post(body)).status).toBe(200);
  const [file] = await kept();
  expect(Buffer.byteLength(file.text)).toBeLessThanOrEqual(65_536);
  expect(file.text).toContain('"cut": true');
  expect(file.turn.calls[0].reply.body.text).toContain('data:');
});

test('keeps the refusal of a body that is nested too deeply, without that body', async () => {
  const { post, kept } = await start();
  await post(`{"model":"test","a":${'['.repeat(50_000)}${']'.repeat(50_000)}}`);
  expect((await kept())[0].turn).toMatchObject({ status: 400, request: { body: { cut: true } } });
});

test('bounds the memory of all open turns together, and leaves room for replies', () => {
  const rooms = Array.from({ length: 20 }, () => new Room(16 << 20));
  expect(rooms.filter((room) => room.takeForRequest(8 << 20))).toHaveLength(12);
  expect(rooms.reduce((sum, room) => sum + room.takeUpTo(1 << 30), 0)).toBe(32 << 20);
  for (const room of rooms) room.release();
  expect(rooms[0].takeUpTo(1)).toBe(0);
});

test('a directory that cannot be written fails no turn, and is reported once', async () => {
  const root = await scratch();
  await writeFile(join(root, 'file'), 'Mine');
  const log = { ...quiet, warn: jest.fn() };
  const { post, kept } = await start({ dir: join(root, 'file'), log });
  expect([(await post(ask())).status, (await post(ask())).status]).toEqual([200, 200]);
  await kept(2);
  expect(log.warn.mock.calls).toEqual([[expect.stringContaining('capture: could not')]]);
  expect(await readFile(join(root, 'file'), 'utf8')).toBe('Mine');
});

test('never takes an id for a path', async () => {
  const root = await scratch();
  await writeFile(join(root, nameOf('a')), '{}');
  const { piece } = await start({ dir: join(root, 'captures') });
  for (const id of [`../req_${'a'.repeat(32)}`, join(root, nameOf('a')), '', '\0']) {
    expect(await piece.find(id)).toBeUndefined();
  }
});
