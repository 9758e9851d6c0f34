import { modelMatcher } from '@turnout/core/internal';
import type { Upstream } from './detect.ts';

export const SCHEMA_FILE = 'turnout.schema.json';

const DEMO: Upstream = {
  name: 'demo',
  entry: { plugin: 'demo' },
  models: ['demo'],
  sign: 'it answers offline, and says what it received',
};

const OTHER_SETTINGS = `
# Claude's own ids go to Anthropic with the caller's own credential. With false they get a 404.
# passthrough: false

# Web search for a model whose host has none.
# middlewares: { webSearch: { searxng: "http://127.0.0.1:8888" } }

# A bill in turnout.db, which \`turnout usage\` prints.
# ledger: true

# Keeps failed turns, with their prompts, for \`turnout show\` and \`turnout replay\`.
# capture: { dir: ./captures, when: errors }

# Any address but a loopback one needs a token. \`turnout token NAME\` makes one for a caller.
# server: { host: 0.0.0.0, port: 3001 }
# auth:
#   tokenEnv: TURNOUT_TOKEN
#   callers:
#     ann: { tokenEnv: ANN_TOKEN }
`;

/** A map on one line of YAML. Any text that could be read as something else is in quotes. */
function inline(map: Record<string, string>): string {
  const scalar = (text: string): string =>
    /^(?!(true|false|null)$)[a-z][\w.-]*$/i.test(text) ? text : JSON.stringify(text);
  return `{ ${Object.entries(map)
    .map(([key, value]) => `${key}: ${scalar(value)}`)
    .join(', ')} }`;
}

/** The hosts' globs, but for those that match a local model: a typo in its id would send the prompt to the host. */
export function routedGlobs(local: readonly Upstream[], hosts: readonly Upstream[]): string[] {
  const localIds = local.flatMap(({ models }) => models);
  return hosts.flatMap(({ models }) => models).filter((glob) => !localIds.some(modelMatcher(glob)));
}

/** The lines of `routes`, by the provider that each names. The first upstream that has an id gets it. */
function routesFor(local: readonly Upstream[], hosts: readonly Upstream[]): Map<Upstream, string[]> {
  const taken = new Set<string>();
  const routes = new Map<Upstream, string[]>();
  const globs = routedGlobs(local, hosts);
  for (const upstream of [...local, ...hosts, DEMO]) {
    const lines = [...new Set(upstream.models)]
      .filter((model) => !taken.has(model))
      .flatMap((model) => {
        taken.add(model);
        const line = `- ${inline({ model, provider: upstream.name })}`;
        if (!hosts.includes(upstream) || globs.includes(model)) return [line];
        return [
          `# This route is off, since it would send a local model's prompt to ${upstream.name} after a typo.`,
          `# ${line}`,
        ];
      });
    routes.set(upstream, lines);
  }
  return routes;
}

/** The text of a first config for these upstreams. */
export function starterFor(local: readonly Upstream[], hosts: readonly Upstream[]): string {
  const routes = routesFor(local, hosts);
  const providers = [...routes].map(([{ name, entry }, lines]) => {
    const isUsed = lines.some((line) => line.startsWith('-'));
    return `${isUsed ? '' : '# '}${name}: ${inline(entry)}`;
  });
  const hasOpenai = hosts.some(({ name }) => name === 'openai');
  const indented = (lines: string[]): string => lines.map((line) => `  ${line}`).join('\n');
  return `# yaml-language-server: $schema=./${SCHEMA_FILE}
# Turnout's config. A running gateway takes up each edit, and \`turnout check --live\` tries each model.

providers:
  # The plugin may be openai-responses, openai-chat, codex, anthropic, an npm package or a ./file.js.
  # apiKeyEnv names the variable that holds the key. A list of names is a pool.
${indented([...providers, ...(hasOpenai ? [] : ['# openai: { plugin: openai-responses, apiKeyEnv: OPENAI_API_KEY }'])])}

# The first route that matches a request serves it.
routes:
${indented([...routes.values()].flat())}
  # Claude Code's model picker lists only ids that contain "claude", so give a model an alias to see it there.
  # - { model: claude-sol, provider: openai, upstreamModel: gpt-5.6-sol, effort: xhigh }
${OTHER_SETTINGS}`;
}
