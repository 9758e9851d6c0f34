// npm run bench:openai. The CPU time of one agent turn by each endpoint, on the same route of `turnout serve`.
import assert from 'node:assert/strict';
import type { ContentBlock, MessagesRequest } from 'turnout';
import { withServers } from './speed/contenders.ts';
import { median, send } from './speed/measure.ts';
import { cpuMs, type Server } from './speed/processes.ts';
import { agentTurn } from './speed/workloads.ts';

const MOST_FOR_RESPONSES = 1.25;
const [RUNS, REQUESTS] = [3, 250];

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

const ENDPOINTS = [
  { path: '/v1/messages', body: (): object => agentTurn() },
  { path: '/v1/responses', body: asResponses },
  { path: '/v1/chat/completions', body: asChat },
];

/** Each endpoint has a process of its own. They take turns by request, so that a busy moment hits them all alike. */
async function cpuPerTurn(servers: Server[]): Promise<number[]> {
  const before = servers.map(cpuMs);
  for (let turn = 0; turn < REQUESTS; turn++) {
    for (const [at, { path, body }] of ENDPOINTS.entries()) {
      const answer = await send(servers[at] as Server, path, JSON.stringify(body()));
      assert.ok(answer.split(' bench').length > 300, `${path} answered wrongly: ${answer.slice(0, 300)}`);
    }
  }
  return servers.map((server, at) => (cpuMs(server) - (before[at] ?? 0)) / REQUESTS);
}

const runs: number[][] = [];
for (let run = 0; run < RUNS; run++) {
  const costs = await withServers(['serve', 'serve', 'serve'], {}, async (servers) => {
    // The first pass warms the servers up.
    await cpuPerTurn(servers);
    return cpuPerTurn(servers);
  });
  runs.push(costs);
}

const rows = ENDPOINTS.map(({ path }, at) => ({
  path,
  cpuMs: median(runs.map((costs) => costs[at] ?? Number.NaN)).toFixed(2),
  againstMessages: median(runs.map((costs) => (costs[at] ?? Number.NaN) / (costs[0] ?? 0))).toFixed(2),
}));
console.table(rows);
assert.ok(Number(rows[1]?.againstMessages) <= MOST_FOR_RESPONSES, 'Responses costs too much');
process.exit();
