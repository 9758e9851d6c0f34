import { readFileSync } from 'node:fs';
import { findPackageJSON } from 'node:module';
import { lenient } from '@turnout/core/kit';
import { Command } from 'commander';
import { replay } from '../captures/replay.ts';
import { show } from '../captures/show.ts';
import { codex } from '../codex/codex.ts';
import { check } from './check.ts';
import { claude } from './claude.ts';
import { env } from './env.ts';
import { init, schemaText } from './init.ts';
import { route } from './route.ts';
import { serve } from './serve.ts';
import { token } from './token.ts';
import { usage } from './usage.ts';

// The manifest is searched for, because an install from git has it at another depth.
const manifest = findPackageJSON(import.meta.url) as string;
const { version } = JSON.parse(readFileSync(manifest, 'utf8')) as { version: string };

// The help of the options that several commands have.
const CONFIG = 'the config file (default: TURNOUT_CONFIG, or the one in this folder, or your own)';
const REMOTE = 'a gateway that runs elsewhere (default: TURNOUT_URL)';
const CAPTURES = "where the captures are (default: the config's capture.dir)";

/** A command that reads the config, and knows where the gateway listens. */
function gatewayCommand(program: Command, syntax: string, description: string): Command {
  return program
    .command(syntax)
    .description(description)
    .option('--config <file>', CONFIG)
    .option('--port <number>', "the gateway's port (default: PORT, or 3001)")
    .option('--host <address>', "the gateway's address (default: 127.0.0.1)");
}

/** A command that passes all its arguments to a coding agent, and ends with that agent's exit status. */
function agentCommand(
  program: Command,
  argv: readonly string[],
  name: string,
  agent: string,
  run: (args: readonly string[]) => Promise<number>,
): void {
  program
    .command(`${name} [args...]`)
    .description(`run ${agent} through the gateway, with these arguments`)
    .helpOption(false)
    .allowUnknownOption()
    .passThroughOptions()
    .action(async () => {
      // The arguments are taken from argv as they were typed, because the parser would drop a `--`.
      process.exitCode = await run(argv.slice(argv.indexOf(name) + 1));
    });
}

function programFor(argv: readonly string[]): Command {
  const program = new Command('turnout')
    .description('A gateway for the Anthropic Messages API')
    .version(version)
    .enablePositionalOptions();

  gatewayCommand(program, 'serve', 'run the gateway').action(serve);
  program
    .command('init')
    .description('write a config for the keys and the local servers of this machine')
    .option('--user', 'write it as your own config, which every command falls back to in any folder')
    .action(init);
  program
    .command('schema')
    .description("print the config's JSON Schema")
    .action(async () => void process.stdout.write(await schemaText()));
  gatewayCommand(program, 'check [models...]', 'check the config, and print its routes')
    .option('--live', 'ask each target, or those of these models, for a few tokens and a tool call')
    .action(check);
  gatewayCommand(program, 'route <model>', 'say which route and targets would serve a model, and why')
    .option('--caller <name>', 'as one of auth.callers')
    .option('--subagent', "as one of the client's subagents")
    .action(route);
  gatewayCommand(program, 'env <model>', 'print the variables that point Claude Code at the gateway')
    .option('--url <url>', REMOTE)
    .action(env);
  program
    .command('token <name>')
    .description("print a new token, and the config's line with its hash")
    .action(token);
  gatewayCommand(program, 'usage', "print the ledger's bill")
    .option('--by <keys>', 'caller, model or day, or several with commas', 'caller')
    .option('--from <day>', 'the first day, as YYYY-MM-DD in UTC')
    .option('--to <day>', 'the last day')
    .option('--json', 'print it as /usage.json does')
    .option('--csv', 'print it as /usage.csv does')
    .option('--url <url>', REMOTE)
    .action(usage);
  program
    .command('show <request-id>')
    .description('print a captured turn')
    .option('--config <file>', CONFIG)
    .option('--dir <folder>', CAPTURES)
    .option('--full', 'print whole bodies')
    .action(show);
  gatewayCommand(program, 'replay <request-id>', 'send a captured turn again, to the running gateway')
    .option('--model <model>', 'ask for this model instead')
    .option('--header <header...>', 'send "name: value" too')
    .option('--dir <folder>', CAPTURES)
    .option('--url <url>', REMOTE)
    .action(replay);
  agentCommand(program, argv, 'claude', 'Claude Code', claude);
  agentCommand(program, argv, 'codex', 'the Codex CLI', codex);
  return program;
}

/** Runs the command that these arguments name. A failure is one line on standard error, and the exit code 1. */
export async function runCommand(argv: readonly string[]): Promise<void> {
  try {
    await programFor(argv).parseAsync(argv, { from: 'user' });
  } catch (error) {
    console.error(`turnout: ${lenient.message(error).replace(/^turnout: /, '')}`);
    process.exitCode = 1;
  }
}
