import { expect, test } from '@jest/globals';
import { PROVIDERS, runMemoryAgent, WINDOW } from './memory-agent.ts';
import { REPORTS, unitsOf } from './memory-agent-model.ts';

const total = Array.from({ length: REPORTS }, (_, at) => unitsOf(at + 1)).reduce((sum, units) => sum + units);
const cleared = ({ text }) => text.split('[Tool result cleared').length;
const itemsOf = ({ body }) =>
  [body.tools, ...(body.input ?? body.messages)].map((item) => JSON.stringify(item));

test.each(Object.keys(PROVIDERS))(
  'on %s the agent loses no figure, and its prompt changes only when results are cleared',
  async (plugin) => {
    const { reply, requests } = await runMemoryAgent(plugin);
    expect(reply.content).toMatchObject([{ type: 'text', text: `${REPORTS} reports, ${total} units.` }]);
    expect(Math.max(...requests.map(({ tokens }) => tokens))).toBeLessThan(WINDOW);
    let steps = 0;
    for (const [at, request] of requests.slice(1).entries()) {
      const earlier = itemsOf(requests[at]);
      if (cleared(request) > cleared(requests[at])) steps++;
      else expect(itemsOf(request).slice(0, earlier.length)).toEqual(earlier);
    }
    expect(steps).toBeGreaterThan(3);
    expect(steps).toBeLessThan(15);
  },
  180_000,
);
