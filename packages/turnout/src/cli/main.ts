import { runCommand } from './commands.ts';

/** A plugin's timer or socket must not keep a finished command alive. A pipe may still hold output. */
function exit(): void {
  process.stderr.write('', () => process.stdout.write('', () => process.exit()));
}

/** `console` drops what it cannot write, so a bill that is saved to a full disk would look whole. */
function reportLostOutput(error: NodeJS.ErrnoException): void {
  // A reader such as `head` has had all that it wants.
  if (error.code === 'EPIPE' || process.exitCode) return;
  console.error(`turnout: The output could not be written: ${error.message}`);
  process.exitCode = 1;
}

const args = process.argv.slice(2);
// A gateway outlives its log.
if (args[0] !== 'serve') process.stdout.on('error', reportLostOutput);
void runCommand(args).then(exit);
