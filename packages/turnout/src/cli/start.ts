// The command is loaded only after Node's version is known, so that an old Node gets one line and no stack trace.
import { isTooOld, NEEDED } from '../node-version.ts';

function refuse(): void {
  console.error(`turnout: ${NEEDED}`);
  process.exitCode = 1;
}

if (isTooOld) refuse();
else void import('./main.ts');
