import { describe, expect, test } from '@jest/globals';
import { fitMedia, mediaId, mediaIn } from './media.ts';
import { suspectsAmong } from './media-suspects.ts';

const file = (type, media_type, bytes) => ({
  type,
  source: { type: 'base64', media_type, data: Buffer.from(bytes, 'latin1').toString('base64') },
});
const png = (name) => file('image', 'image/png', `\x89PNG ${name} IEND`);
const pdf = (body = '') => file('document', 'application/pdf', `%PDF-1.4 ${body} %%EOF`);
const user = (...content) => ({ role: 'user', content });
const [a, b, c] = ['a', 'b', 'c'].map(png);

async function fit(messages, facts, { refused, readMedia } = {}) {
  const reports = [];
  const report = ({ omitted }) => reports.push(omitted);
  const fitted = await fitMedia({ messages }, { facts, readMedia, report }, refused);
  return { messages: fitted.messages, images: mediaIn(fitted.messages, 'image'), reports };
}

describe('fitMedia', () => {
  const nested = [
    user(a, { type: 'document', source: { type: 'content', content: [b] } }),
    user({ type: 'tool_result', tool_use_id: 't', content: [c, pdf()] }),
  ];

  test.each([
    [{}, [a, b, c], []],
    [{ maxImages: 3 }, [a, b, c], []],
    [{ maxImages: 1 }, [c], [{ image: 2 }]],
    [{ vision: false }, [], [{ image: 3, pdf: 1 }]],
    [{ vision: false, pdf: true }, [], [{ image: 3 }]],
    [{ pdf: false }, [a, b, c], [{ pdf: 1 }]],
  ])('with %j it keeps what the model takes, and reports the rest', async (facts, images, reports) => {
    const before = JSON.stringify(nested);
    const fitted = await fit(nested, facts);
    expect([fitted.images, fitted.reports]).toEqual([images, reports]);
    expect(fitted.messages === nested).toBe(reports.length === 0);
    expect(JSON.stringify(nested)).toBe(before);
  });

  test('a refused image goes alone, and takes no place from a good one', async () => {
    const fitted = await fit(nested, { maxImages: 2 }, { refused: [mediaId(png('c'))] });
    expect([fitted.images, fitted.reports]).toEqual([[a, b], [{ image: 1 }]]);
  });

  test('a placeholder keeps the title and the cache mark, and tells the model to say so', async () => {
    const cache_control = { type: 'ephemeral' };
    const { messages } = await fit([user({ ...pdf(), title: 'Bill', cache_control })], { pdf: false });
    const text = expect.stringMatching(/^Document: Bill\n\n\[Document omitted: .*tell the user/);
    expect(messages).toEqual([user({ type: 'text', text, cache_control })]);
  });

  test("a reader's text stands in, and only what it lacks is reported", async () => {
    const readMedia = async (block) =>
      block.type === 'document' ? { text: 'Words', omitted: { pdf_page: 2 } } : undefined;
    const { messages, reports } = await fit([user(pdf(), a)], { vision: false }, { readMedia });
    expect(messages[0].content[0]).toEqual({ type: 'text', text: 'Words' });
    expect(reports).toEqual([{ pdf_page: 2, image: 1 }]);
  });
});

test('a body that nobody has checked holds no media', () => {
  expect(mediaIn([null, { content: [null, 5, { type: 'tool_result' }] }, { content: 'a' }], 'pdf')).toEqual(
    [],
  );
});

describe('suspectsAmong', () => {
  const ids = (...guesses) => guesses.map((blocks) => blocks.map(mediaId));

  test('with nothing to see, it guesses the newest first, and last all', () => {
    expect(suspectsAmong([a, b, c])).toEqual(ids([c], [b], [a], [c, b, a]));
    expect(suspectsAmong([a, png('a')])).toEqual(ids([a]));
    expect(suspectsAmong([])).toEqual([]);
  });

  test.each([
    ['of another type', file('image', 'image/jpeg', '\x89PNG IEND'), a],
    ['cut short', file('image', 'image/png', `\x89PNG${'.'.repeat(5000)}`), png('.'.repeat(5000))],
    ['of a type that the API lacks', file('image', 'image/bmp', 'BM'), a],
    ['locked', pdf('/Encrypt 5 0 R'), pdf()],
  ])('a file that is %s comes first, though it is older', (_name, bad, good) => {
    expect(suspectsAmong([bad, good])).toEqual(ids([bad], [bad, good].toReversed()));
  });

  test('many files take few guesses', () => {
    expect(suspectsAmong(Array.from({ length: 100 }, (_, at) => png(at)))).toHaveLength(9);
  });
});
