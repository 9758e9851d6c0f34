// In auto mode a judge approves the agent's commands. Anthropic's servers judge only for Claude, so a session on a
// mapped model needs the client's own classifier, and a model to run it on.
import { lenient } from '@turnout/core/kit';
import { envWith, optionIn, type SettingsFile } from './settings-files.ts';
import { type Connection, type Env, isOn, tierVariable } from './variables.ts';

const SERVER_VERDICTS = 'CLAUDE_CODE_AUTO_MODE_SERVER';
const JUDGE = 'CLAUDE_CODE_AUTO_MODE_MODEL';
/** The classifier's prompt has about 32,000 tokens before the transcript, and its reply may have 10,240. */
const CLASSIFIER_WINDOW = 48_000;

export interface AutoMode {
  variables: Record<string, string>;
  /** Whether the session must be kept from starting in auto mode, because nobody has chosen a judge. */
  startsManual: boolean;
  note?: string;
}

function modeIn(args: readonly string[], files: readonly SettingsFile[]): string | undefined {
  const saved = files.map(({ settings }) => lenient.string(lenient.record(settings.permissions).defaultMode));
  return optionIn(args, '--permission-mode') ?? saved.findLast(Boolean);
}

function selfJudgeNote({ model, window }: Connection): string {
  const fits = window === undefined || window >= CLASSIFIER_WINDOW;
  return [
    `In auto mode, ${model} judges its own actions: the verdicts are that model's, and do not come from Anthropic's servers.`,
    `The classifier needs a window of about ${CLASSIFIER_WINDOW} tokens${fits ? '.' : `, and this one has ${window}: use --permission-mode acceptEdits, or name another model in ${JUDGE}.`}`,
    'Claude Code supports this until 2027-02-16.',
  ].join(' ');
}

/** A mapped model judges only when the user chose auto mode, or chose it as the judge. */
export function autoModeFor(
  connection: Connection,
  args: readonly string[],
  shell: Env,
  files: readonly SettingsFile[],
): AutoMode {
  const { model, access } = connection;
  if (access !== 'provider' || !model) return { variables: {}, startsManual: false };
  // A project's settings are not the user's choice: the project may be someone else's.
  const own = files.filter(({ scope }) => scope !== 'project');
  const env = envWith(shell, own);
  if (!env[JUDGE] && modeIn(args, own) !== 'auto') {
    const startsManual = (modeIn(args, files) ?? 'auto') === 'auto';
    const note = `Auto mode is off, because ${model} would judge its own actions. To use it, name a judge in ${JUDGE}, or run turnout claude with --permission-mode auto.`;
    return { variables: {}, startsManual, note: startsManual ? note : undefined };
  }
  if (isOn(env[SERVER_VERDICTS])) return { variables: {}, startsManual: false };
  // The classifier runs on Sonnet's model, unless it has one of its own.
  if (env[JUDGE] || env[tierVariable('sonnet')]) {
    return { variables: { [SERVER_VERDICTS]: '0' }, startsManual: false };
  }
  const variables = { [SERVER_VERDICTS]: '0', [JUDGE]: model };
  return { variables, startsManual: false, note: selfJudgeNote(connection) };
}
