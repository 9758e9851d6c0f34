import { expect, test } from '@jest/globals';
import { CALLS, runLongAgent, WINDOW } from './long-agent.ts';

test('the agent makes 300 calls in a 32k window, and its prompt seldom changes but at the end', async () => {
  const { reply, prompts } = await runLongAgent();
  expect(reply).toMatchObject({ stop_reason: 'end_turn', content: [{ text: 'I have read 300 files.' }] });
  expect(prompts).toHaveLength(CALLS + 1);
  expect(Math.max(...prompts.map(({ tokens }) => tokens))).toBeLessThan(WINDOW);
  const steps = prompts.slice(1).filter(({ cached }, turn) => cached < prompts[turn].tokens);
  expect(steps.length).toBeGreaterThan(5);
  expect(steps.length).toBeLessThan(20);
}, 180_000);

test('with no edits the model refuses the prompt', async () => {
  await expect(runLongAgent([])).rejects.toThrow('maximum context length is 32000');
});
