import { expect, test } from '@jest/globals';
import { countMedia, tokenCounter } from '../index.ts';
import { image, objectStream, pageTree, pdf, pdfFile, png, user } from '../test-kit.ts';

const tokensOf = async (block) => (await tokenCounter()(user(block))) - 3;
const hex = (digits) => Buffer.from(digits.replaceAll(' ', ''), 'hex');
const metadata = Buffer.concat([hex('ffe2 fffe'), Buffer.alloc(0xfffc)]);
const jpeg = Buffer.concat([
  hex('ffd8'),
  metadata,
  metadata,
  hex('ffc0 0011 08 0140 0280'),
  Buffer.alloc(20),
]);
const webp = Buffer.concat([Buffer.from('RIFF\0\0\0\0WEBPVP8X'), hex('0a000000 00000000 7f0200 3f0100')]);
const gif = Buffer.concat([Buffer.from('GIF89a'), hex('8002 4001 000000')]);

test.each([
  ['a PNG', png(640, 320), 240],
  ['a JPEG with long metadata', jpeg, 240],
  ['a WebP', webp, 240],
  ['a GIF', gif, 240],
  ['a screenshot', png(1920, 1080), 2448],
  ['a long strip', png(8192, 128), 77],
  ['a huge image', png(2 ** 31, 2 ** 31), 3000],
  ['a cut file', jpeg.subarray(0, 100), 1229],
  ['no image at all', 'Hello', 1229],
])('counts %s by its dimensions', async (_, bytes, tokens) => {
  expect(await tokensOf(image(bytes))).toBe(tokens);
});

test.each([
  ['a page tree', [pageTree(3)], 3],
  ['a tree that spans many windows', [pageTree(5000)], 5000],
  ['object streams', [objectStream(pageTree(7))], 7],
  ['a hex string before its stream', [objectStream(pageTree(7)).replace('>>', '/ID<00>>>')], 7],
  ['a page saved twice', [pageTree(2), '3 0 obj <</Type/Page>> endobj'], 2],
  ['an outline', [pageTree(2), '<</Type/Outlines/Count 40>> <</Type/PageLabel>> <</Type/Page>>'], 2],
  ['a count by reference', ['<</Type/Pages/Count 1 0 R>> <</Type/Page>> <</Type/Page>>'], 2],
  ['a false count', ['<</Type/Pages/Count 999999>> <</Type/Page>> <</Type/Page>>'], 2],
  ['an attached PDF', [pageTree(2), `<</Type/EmbeddedFile>>stream\n${pageTree(9)}\nendstream`], 2],
  ['an inflation bomb', [objectStream(pageTree(9) + ' '.repeat(2 ** 23)), pageTree(2)], 2],
  ['an encrypted object stream', ['<</Type/ObjStm>>stream\n\x91\x07\xee\nendstream'], 1],
  ['endless nesting', ['<<'.repeat(100_000)], 1],
])('finds the pages of a PDF with %s', async (_, parts, pdfPages) => {
  const block = pdf(pdfFile(...parts));
  expect(await countMedia(user(block))).toEqual({ images: 0, pdfPages });
  expect(await tokensOf(block)).toBe(pdfPages * 2500);
});

test('reads base64 that has line breaks', async () => {
  const block = pdf(pdfFile(pageTree(4000)));
  block.source.data = block.source.data.replace(/.{76}/g, '$&\n');
  expect((await countMedia(user(block))).pdfPages).toBe(4000);
});

test('finds media in tool results and documents, and none in the input of a call', async () => {
  const picture = image(png(1, 1));
  const prompt = user(
    { type: 'image', source: { type: 'url', url: 'http://127.0.0.1/a.png' } },
    { type: 'document', source: { type: 'file', file_id: 'a' } },
    { type: 'document', source: { type: 'content', content: [picture] } },
    { type: 'document', source: { type: 'text', data: 'Plain' } },
    { type: 'tool_use', id: 'a', name: 'a', input: picture },
    { type: 'tool_result', tool_use_id: 'a', content: [picture, pdf(pdfFile(pageTree(2)))] },
  );
  expect(await countMedia(prompt)).toEqual({ images: 3, pdfPages: 3 });
});
