import { runCommand } from './commands.ts';

/** A plugin's timer or socket must not keep a finished command alive. A pipe may still hold output. */
function exit(): void {
  process.stderr.write('', () => process.stdout.write('', () => process.exit()));
}

void runCommand(process.argv.slice(2)).then(exit);
