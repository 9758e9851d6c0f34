import { type CapturedTurn, capture, readCapture } from '@turnout/capture';
import type { Settings } from '../cli/settings.ts';
import { optionsOf } from '../preset/middlewares.ts';
import { printable } from '../preset/printable.ts';

/** The capture with this id, in `dir` or else in the config's directory. */
export async function findCapture(
  id: string,
  { config, file }: Settings,
  dir: string | undefined,
): Promise<{ path: string; turn: CapturedTurn }> {
  const given = config.capture;
  const options = optionsOf(given) ?? {};
  const folder = dir ?? options.dir ?? 'captures';
  const path = await capture({ dir: folder }).find(id.trim().replace(/^(upstream_)?id=/, ''));
  if (path) return { path, turn: await readCapture(path) };
  const kept =
    options.when === 'always'
      ? 'Old ones are deleted.'
      : 'Only failed turns are kept, and old ones are deleted.';
  const hint =
    given || dir ? kept : `Capture is off. Add capture: true to ${file ?? 'a config file'}, or give --dir.`;
  throw new Error(`${folder} has no capture of ${printable(id)}. ${hint}`);
}
