import { expect, test } from '@jest/globals';
import { ask } from '../../../tests/kit.ts';
import { withoutPrompt } from './without-prompt.ts';

const PLAN = 'We will buy "Müller & Söhne" on Friday.\nTell nobody.\nThe price is four million euros.';
const CHINESE = '我们将在星期五收购这家公司，价格是四百万欧元，请不要告诉任何人这个消息。';
const request = ask({
  system: 'Keep the temperature low, and use none of the tools. Mail ann@example.org about card 4111-1111.',
  messages: [
    { role: 'user', content: [{ type: 'text', text: PLAN }] },
    { role: 'assistant', content: [{ type: 'tool_use', id: 'a', name: 'Find', input: { name: 'Ann Lee' } }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a', content: CHINESE }] },
    { role: 'user', content: 'swordfish' },
  ],
});
const ascii = (text) =>
  text.replace(/[^\0-~]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`);

test.each([
  [`Invalid content: ${PLAN} (at 0)`, 'Invalid content: […] (at 0)'],
  [`Bad input ${ascii(JSON.stringify(PLAN))}`, 'Bad input "[…]"'],
  [`Bad ${JSON.stringify(JSON.stringify(PLAN))}`, 'Bad ""[…]""'],
  [`Flagged: ${PLAN.slice(10, 45)}...`, 'Flagged: […]...'],
  ["Field required [input_value='We will bu...ion euros.']", "Field required [input_value='[…]']"],
  [`内容无效：${CHINESE.slice(3)}`, '内容无效：[…]'],
  ["The word 'Tell nobody' is not allowed", "The word '[…]' is not allowed"],
  ['Found ann@example.org and 4111-1111 in the input', 'Found […] and […] in the input'],
  ['Cannot parse swordfish, or Ann Lee', 'Cannot parse […], or […]'],
  [`Bad image data:image/png;base64,${'iVBOR'.repeat(9000)}`, 'Bad image data:image/png;base64,[…]'],
])('a quote of the prompt is taken out (%#)', (message, logged) => {
  expect(withoutPrompt(message, [request])).toBe(logged);
});

test.each([
  "Unsupported parameter: 'temperature' is not supported with this model.",
  "Unsupported value: 'none' is not one of the values of 'reasoning.effort'.",
  "This model's maximum context length is 131072 tokens, and you didn't leave room.",
  'messages.0.content.0.text: the user role takes no tool_use block',
])('the host’s own words stay: %s', (message) => {
  expect(withoutPrompt(message, [request])).toBe(message);
});

test('a quote that begins just before the cut is taken out too', () => {
  expect(withoutPrompt(`${'no '.repeat(163)}${PLAN}`, [request])).toMatch(/no \[…\]$/);
});

test('with a prompt too large to search, the message ends where a quote could begin', () => {
  const large = ask({ system: 'word '.repeat(1_000_000) });
  expect(withoutPrompt('Invalid content: word word', [large])).toBe('Invalid content […]');
});
