import { globSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const MODEL = 'gpt-5.6-sol';
const RESULT_CHARS = 4000;

// Real source code that every checkout has, at the version in the lockfile.
const library = fileURLToPath(new URL('../../node_modules/undici/lib', import.meta.url));
const corpus = globSync('**/*.js', { cwd: library })
  .sort()
  .map((file) => readFileSync(`${library}/${file}`, 'utf8'))
  .join('\n')
  .replace(/[^\t\n -~]/g, '?');

let serial = 0;

function source(index: number, fresh: boolean): string {
  const at = ((fresh ? ++serial : index) * RESULT_CHARS) % (corpus.length - RESULT_CHARS);
  return `// ${fresh ? `new ${serial}` : `file ${index}`}\n${corpus.slice(at, at + RESULT_CHARS)}`;
}

const tools = Array.from({ length: 20 }, (_, index) => ({
  name: `tool_${index}`,
  description: `Tool ${index} reads a file of the project and returns some of its lines. `.repeat(6),
  input_schema: {
    type: 'object',
    properties: {
      path: { type: 'string', description: 'The absolute path of the file' },
      offset: { type: 'integer', description: 'The first line to return' },
      limit: { type: 'integer', description: 'How many lines to return' },
    },
    required: ['path'],
  },
}));

const system = [{ type: 'text', text: 'You are a careful coding agent. '.repeat(100) }];

/** One call and its result. */
function round(index: number, fresh: boolean): [call: object, result: object] {
  const id = `call_${index}`;
  return [
    { type: 'tool_use', id, name: `tool_${index % 20}`, input: { path: `/src/file${index}.js` } },
    { type: 'tool_result', tool_use_id: id, content: source(index, fresh) },
  ];
}

function historyOf(order: string, rounds: readonly [object, object][], thinking: object[] = []): object {
  const messages = rounds.flatMap(([call, result]) => [
    { role: 'assistant', content: [...thinking, call] },
    { role: 'user', content: [result] },
  ]);
  return { model: MODEL, system, tools, messages: [{ role: 'user', content: order }, ...messages] };
}

/** An agent's history of `results` tool results, of which the last `fresh` have never been sent before. */
function conversation(order: string, results: number, fresh: number): object {
  return historyOf(
    order,
    Array.from({ length: results }, (_, index) => round(index, index >= results - fresh)),
  );
}

interface Turn {
  results?: number;
  /** Adds one character beyond Latin-1, which makes V8 hold the whole body in two bytes a character. */
  wide?: boolean;
  /** Has the upstream stop in the middle of its answer, and keep the stream open. */
  hold?: boolean;
}

export function agentTurn({ results = 100, wide = false, hold = false }: Turn = {}): object {
  const thinking = { type: 'adaptive' };
  const context_management = { edits: [{ type: 'clear_thinking_20251015', keep: 'all' }] };
  const history = conversation(`@@bench:300:${hold ? 'hold' : 0}@@${wide ? ' →' : ''}`, results, 1);
  return { ...history, max_tokens: 32_000, stream: true, thinking, context_management };
}

/**
 * Turns as Claude Code sends them. Each adds a result to the one before, from 91 to 110, and then a new session begins.
 * Every call has signed thinking, and a cache mark moves with the end of the history.
 */
export function sessionTurns(thinking: object, wide = false): () => object {
  const settings = agentTurn({ results: 0 });
  let rounds: [object, object][] = [];
  let sessions = 0;
  return () => {
    if (rounds.length % 110 === 0) {
      rounds = Array.from({ length: 90 }, (_, index) => round(index, false));
      sessions++;
    }
    const [call, result] = round(rounds.length, true);
    const marked: [object, object] = [call, { ...result, cache_control: { type: 'ephemeral' } }];
    const history = historyOf(
      `@@bench:300:0@@ ${sessions}${wide ? ' →' : ''}`,
      [...rounds, marked],
      [thinking],
    );
    rounds.push([call, result]);
    return { ...settings, ...history };
  };
}

export function tiny(order = '@@bench:3:0@@'): object {
  return { model: MODEL, max_tokens: 100, stream: true, messages: [{ role: 'user', content: order }] };
}

export function toCount(fresh: boolean): object {
  return conversation('Count this.', 100, fresh ? 100 : 0);
}
