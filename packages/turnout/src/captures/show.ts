import { type Flags, settingsOf } from '../cli/settings.ts';
import { describeTurn } from './describe-turn.ts';
import { findCapture } from './find.ts';

interface ShowFlags extends Pick<Flags, 'config'> {
  dir?: string;
  full?: boolean;
}

export async function show(id: string, flags: ShowFlags): Promise<void> {
  const { path, turn } = await findCapture(id, await settingsOf(flags), flags.dir);
  console.log(describeTurn(turn, path, flags.full));
}
