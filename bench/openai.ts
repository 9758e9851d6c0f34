// npm run bench:openai. The CPU time of one agent turn by each endpoint, on the same route of `turnout serve`.
import assert from 'node:assert/strict';
import type { ContentBlock, MessagesRequest } from 'turnout';
import { withServers } from './speed/contenders.ts';
import { measure, median, type Workload } from './speed/measure.ts';
import { agentTurn } from './speed/workloads.ts';

const MOST_FOR_RESPONSES = 1.25;
const ROUNDS = 9;

function itemOf(block: ContentBlock): object {
  if (block.type !== 'tool_use') {
    return { type: 'function_call_output', call_id: block.tool_use_id, output: block.content };
  }
  return {
    type: 'function_call',
    call_id: block.id,
    name: block.name,
    arguments: JSON.stringify(block.input),
  };
}

function chatMessageOf(block: ContentBlock): object {
  if (block.type !== 'tool_use') {
    return { role: 'tool', tool_call_id: block.tool_use_id, content: block.content };
  }
  const call = { name: block.name, arguments: JSON.stringify(block.input) };
  return { role: 'assistant', tool_calls: [{ id: block.id, type: 'function', function: call }] };
}

/** The agent turn's history and tools, with each block as `translate` writes it. */
function turnWith(translate: (block: ContentBlock) => object): {
  model: string;
  history: object[];
  tools: object[];
} {
  const { model, system, messages, tools } = agentTurn() as MessagesRequest;
  const rest = messages.flatMap((message) =>
    Array.isArray(message.content) ? message.content.map(translate) : message,
  );
  return {
    model,
    history: [{ role: 'developer', content: system }, ...rest],
    tools: (tools ?? []).map(({ input_schema, ...tool }) => ({ ...tool, parameters: input_schema })),
  };
}

function asResponses(): object {
  const { model, history, tools } = turnWith(itemOf);
  return {
    model,
    input: history,
    tools: tools.map((tool) => ({ type: 'function', ...tool })),
    reasoning: { summary: 'auto' },
    include: ['reasoning.encrypted_content'],
    // Codex gets compaction without asking, and this asks for the same.
    truncation: 'auto',
    stream: true,
  };
}

function asChat(): object {
  const { model, history, tools } = turnWith(chatMessageOf);
  const functions = tools.map((tool) => ({ type: 'function', function: tool }));
  return { model, messages: history, tools: functions, reasoning_effort: 'medium', stream: true };
}

const BODIES = { messages: () => agentTurn(), responses: asResponses, 'chat/completions': asChat };
const workloads = Object.entries(BODIES).map(
  ([path, body]): Workload => ({
    path: `/v1/${path}`,
    body,
    warming: 20,
    requests: 60,
    expected: [/ bench/g, 300],
  }),
);

// Each endpoint has a process of its own. They take turns in short rounds, so that a busy moment hits them all alike.
const costs = await withServers(['serve', 'serve', 'serve'], {}, async (servers) => {
  const figures = workloads.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, workload] of workloads.entries()) {
      const [cost] = await measure(servers.slice(at, at + 1), {
        ...workload,
        ...(round === 0 && { warming: 200 }),
      });
      figures[at]?.push(cost?.cpu ?? Number.NaN);
    }
  }
  return figures.map(median);
});

const [messages = 0, responses = Infinity] = costs;
console.table(
  costs.map((cpu, at) => ({
    endpoint: workloads[at]?.path,
    'CPU, ms': Number(cpu.toFixed(2)),
    'against Messages': Number((cpu / messages).toFixed(2)),
  })),
);
assert.ok(
  responses <= messages * MOST_FOR_RESPONSES,
  `Responses costs over ${MOST_FOR_RESPONSES} times as much`,
);
process.exit();
