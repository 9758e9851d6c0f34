import type { Report } from '../../report/types.ts';
import { HERE } from './api.ts';
import { byId, h, show } from './dom.ts';

/** A word that a shell takes as it stands. */
const quoted = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** The first steps. `turnout()` serves the page at `/inspector/` below the gateway, which gives the base URL. */
export function showStart({ viewer, firstModel: model }: Report): void {
  const baseUrl = HERE.replace(/(\/inspector)?\/$/, '');
  const needsToken = viewer.caller !== undefined;
  const body = {
    model: model ?? 'claude-sonnet-4-5',
    max_tokens: 1024,
    messages: [{ role: 'user', content: 'Hi' }],
  };
  const showCommand = (id: string, words: (string | false | undefined)[]): void =>
    show(id, ...words.flatMap((word) => (word ? [' ', h('span', {}, word)] : [])).slice(1));
  show('base-url', baseUrl);
  showCommand('command', [
    `ANTHROPIC_BASE_URL=${quoted(baseUrl)}`,
    needsToken && 'ANTHROPIC_AUTH_TOKEN=YOUR_TOKEN',
    'claude',
    model && `--model ${quoted(model)}`,
  ]);
  showCommand('curl', [
    `curl ${quoted(`${baseUrl}/v1/messages`)}`,
    needsToken && "-H 'x-api-key: YOUR_TOKEN'",
    "-H 'content-type: application/json'",
    "-H 'anthropic-version: 2023-06-01'",
    `-d ${quoted(JSON.stringify(body))}`,
  ]);
  show(
    'token-note',
    needsToken
      ? 'Put the password that you gave this page in place of YOUR_TOKEN.'
      : 'If this page asked for a password, send it as ANTHROPIC_AUTH_TOKEN, or in x-api-key. If not, and Claude Code says "Not logged in", set that variable to any word.',
  );
}

async function copy(button: HTMLElement, source: HTMLElement): Promise<void> {
  getSelection()?.selectAllChildren(source);
  // A browser offers its clipboard only over HTTPS and on localhost. Elsewhere the text stays selected.
  const copied = await navigator.clipboard?.writeText(source.textContent).then(
    () => true,
    () => false,
  );
  button.textContent = copied ? 'Copied' : 'Selected';
  setTimeout(() => (button.textContent = 'Copy'), 2000);
}

for (const id of ['base-url', 'command', 'curl']) {
  const button = byId(`copy-${id}`);
  button.addEventListener('click', () => void copy(button, byId(id)));
}
