import { writeFile } from 'node:fs/promises';
import { readConfigFile } from '../config/read-file.ts';
import { commandName } from './shell.ts';

const FILE = 'turnout.config.yaml';

const STARTER = `# Turnout's config. Run \`turnout check\` after an edit.

providers:
  openai:
    # Or openai-chat, codex, anthropic, an npm package, a ./file.js
    plugin: openai-responses
    # The name of the variable that holds the key
    apiKeyEnv: OPENAI_API_KEY
  # Answers offline, and says what it received
  demo: { plugin: demo }
  # local: { plugin: openai-chat, baseUrl: "http://127.0.0.1:11434/v1" }

# The first route that matches a request's model serves it.
routes:
  - { model: demo, provider: demo }
  # An alias. Claude Code's model picker shows ids that contain "claude".
  - model: claude-sol
    provider: openai
    upstreamModel: gpt-5.6-sol
    # effort: xhigh
    # contextWindow: 372000
    # fallbacks: [{ provider: local, upstreamModel: qwen3 }]
  - { model: "gpt-*", provider: openai }

# Each is true, false or its options. All but contextAwareness are on.
# middlewares:
#   contextAwareness: true

# Other models go to Anthropic with the caller's own credential. With false they get a 404.
# passthrough: false

# A token is needed to listen at any address but a loopback one.
# auth: { tokenEnv: TURNOUT_TOKEN }
# server: { host: 0.0.0.0, port: 3001 }
`;

export async function init(): Promise<void> {
  // Also one under another name, which the new file would hide.
  const found = await readConfigFile();
  if (found) throw new Error(`${found.file} exists already. Edit it, or remove it first.`);
  await writeFile(FILE, STARTER, { flag: 'wx' });
  console.log(`Wrote ${FILE}. Edit it, then run: ${commandName()} check`);
}
