import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { lenient } from '@turnout/core/kit';
import { autoModeFor } from '../claude-code/auto-mode.ts';
import { chosenModel } from '../claude-code/chosen-model.ts';
import {
  detoursIn,
  foreignCredentials,
  proxyExemption,
  refuseDetours,
  SWITCHES_OFF,
} from '../claude-code/detours.ts';
import { envWith, type SettingsFile, settingsFiles, withoutOption } from '../claude-code/settings-files.ts';
import {
  type Env,
  HEADERS,
  hasCredential,
  otherHeaders,
  takesLogin,
  variablesFor,
  windowWarning,
} from '../claude-code/variables.ts';
import { type AgentOptions, runAgent } from './run-agent.ts';
import { openSession, type Session } from './session.ts';

const install = 'npm install -g @anthropic-ai/claude-code';

/** What Claude Code is started with. */
interface Launch extends Pick<AgentOptions, 'env' | 'notes'> {
  /** For `--settings`, which outranks every settings file but the managed ones. */
  settings: object;
}

/** Only Claude Code knows where it keeps a login, so it is asked. */
async function isLoggedIn(given: Env): Promise<boolean> {
  const { ANTHROPIC_AUTH_TOKEN: _placeholder, ...env } = given;
  return (await runAgent('claude', ['auth', 'status'], { env, stdio: 'ignore', install })) === 0;
}

/** Claude Code takes only one `--settings`, so the user's own is merged into this session's. */
function settingsWith(files: readonly SettingsFile[], variables: Env, startsManual: boolean): object {
  const { settings = {}, env } = files.find(({ scope }) => scope === 'flag') ?? {};
  const permissions = { ...lenient.record(settings.permissions), defaultMode: 'default' };
  return { ...settings, env: { ...env, ...variables }, ...(startsManual && { permissions }) };
}

async function launchFor(session: Session, args: readonly string[]): Promise<Launch> {
  const { url, token, env: shell } = session;
  const files = await settingsFiles(args, shell);
  const managed = files.filter(({ scope }) => scope === 'managed');
  refuseDetours(managed, url, "Only the machine's administrator can change that.");
  const withheld = foreignCredentials(files, url);
  const chosen = { ...envWith(shell, files), ...withheld };
  const detours = detoursIn(chosen, url);
  const model = chosenModel(args, chosen, files);
  const survey = await session.survey(model);

  // With a cloud's switch or another host's credential, `auth status` would report those, and no login.
  const mayAsk = Object.keys(withheld).length === 0 && detours.every((name) => name === 'ANTHROPIC_BASE_URL');
  // A session on one of Claude's models needs a login anyway, and Claude Code offers to make one.
  const hasLogin =
    hasCredential(chosen) ||
    (takesLogin(survey) && (survey.access === 'login' || (mayAsk && (await isLoggedIn(shell)))));
  const connection = { ...survey, url, hasLogin };
  const autoMode = autoModeFor(connection, args, shell, files);
  const variables = {
    ...withheld,
    ...variablesFor(connection, chosen),
    ...autoMode.variables,
    ...proxyExemption(chosen, url),
    ...(token && { [HEADERS]: [...otherHeaders(chosen), `x-turnout-token: ${token}`].join('\n') }),
  };
  return {
    env: { ...shell, ...variables },
    settings: settingsWith(files, { ...SWITCHES_OFF, ...variables }, autoMode.startsManual),
    notes: [
      ...session.notes,
      detours.length > 0 && `This session uses the gateway, in spite of ${detours.join(' and ')}.`,
      survey.access === 'none' &&
        `The gateway does not serve ${model ?? "Claude Code's default model"} to you. Check its spelling, or name another with --model.`,
      windowWarning(connection, { ...chosen, ...variables }),
      // Only a session in a terminal would have started in auto mode.
      (!autoMode.startsManual || process.stdin.isTTY) && autoMode.note,
    ],
  };
}

/** The settings go in a private file, since they may hold a token, and any user can read a process's arguments. */
async function run(args: readonly string[], { settings, env, notes }: Launch): Promise<number> {
  const folder = await mkdtemp(join(tmpdir(), 'turnout-claude-'));
  try {
    const file = join(folder, 'settings.json');
    await writeFile(file, JSON.stringify(settings), { mode: 0o600 });
    const all = ['--settings', file, ...withoutOption(args, '--settings')];
    return await runAgent('claude', all, { env, notes, install });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Runs Claude Code through the gateway, and resolves to its exit status. */
export async function claude(args: readonly string[]): Promise<number> {
  const session = await openSession();
  try {
    return await run(args, await launchFor(session, args));
  } finally {
    await session.close();
  }
}
