import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gateway } from '@turnout/core';
import { openaiChat } from '@turnout/provider-openai';
import { mockUpstream } from '@turnout/testing';
import { afterTest, quiet, recorder, serve } from '../../tests/kit.ts';
import { capture, readCapture } from './index.ts';

export const KEY = 'made-up-provider-key-0123456789';

export async function upstream(script?, options?) {
  const mock = await mockUpstream(script, options);
  afterTest(() => mock.close());
  return mock;
}

export const chatAt = ({ url }, options = {}) => openaiChat({ baseUrl: url, apiKey: KEY, ...options });
export const gatewayOf = (provider, route = {}, options = {}) =>
  gateway({ routes: [{ model: 'test', provider, ...route }], log: quiet, ...options });

export async function scratch() {
  const root = await mkdtemp(join(tmpdir(), 'turnout-capture-'));
  afterTest(() => rm(root, { recursive: true, force: true }));
  return root;
}

/** Serves `handlers` behind `capture()`. `kept(turns)` waits for that many turns, and gives the files, oldest first. */
export async function capturing(handlers, options = {}) {
  const dir = options.dir ?? join(await scratch(), 'captures');
  const piece = capture({ dir, ...options });
  const events = recorder();
  const client = await serve(piece, events, handlers);
  afterTest(piece.flush);
  async function kept(turns = 1) {
    await events.of('end', turns);
    await piece.flush();
    const names = (await readdir(dir).catch(() => [])).filter((name) => name.endsWith('.capture.json'));
    const files = names.map(async (name) => {
      const path = join(dir, name);
      return { path, text: await readFile(path, 'utf8'), turn: await readCapture(path) };
    });
    return (await Promise.all(files)).sort((a, b) => a.turn.at.localeCompare(b.turn.at));
  }
  return { ...client, dir, piece, events, kept };
}
