import { expect, test } from '@jest/globals';
import { placeholder } from './media.ts';
import { joinText, piecesOf, sensesOf } from './pieces.ts';
import { signatures } from './signatures.ts';

const text = (value) => ({ type: 'text', text: value });
const excerpt = signatures('web-search', '').seal('1.At\nnine');
const pdf = { type: 'document', source: { type: 'base64', media_type: 'application/pdf', data: 'AAAA' } };

test.each(['Hello', ''])('the string %j and its one block give the same', (value) => {
  expect(piecesOf([{ ...text(value), cache_control: {} }], {})).toEqual(piecesOf(value, {}));
});

test.each([
  [
    { type: 'document', title: 'T', context: 'C', source: { type: 'text', data: 'Body' } },
    'Document: T\nC\n\nBody',
  ],
  [{ type: 'document', source: { type: 'content', content: [text('A'), text('B')] } }, 'A\n\nB'],
  [pdf, placeholder('Document', 'this model cannot read PDF files')],
  [
    { type: 'image', source: { type: 'file', file_id: 'f' } },
    placeholder('Image', 'it is stored with another provider'),
  ],
  [{ type: 'search_result', title: 'T', source: 'S', content: [text('A')] }, 'Search result: T\nS\nA'],
  [{ type: 'tool_removal', tool: { name: 'Web' } }, 'The tool Web is no longer available.'],
  [
    { type: 'tool_result', tool_use_id: 'a', status: 'failed' },
    'Result of the tool call a:\n\nThe tool call failed.',
  ],
  [{ type: 'server_tool_use', name: 'web_search', input: { q: 1 } }, '[Used the tool web_search: {"q":1}]'],
  [
    { type: 'web_search_tool_result', content: [{ title: 'T', url: 'U', encrypted_content: 'x' }] },
    '[web_search_tool_result]\nT\nU',
  ],
  [
    { type: 'web_search_tool_result', content: [{ title: 'T', url: 'U', encrypted_content: excerpt }] },
    '[web_search_tool_result]\nT\nU\n"At\\nnine"',
  ],
  [{ type: 'code_execution_tool_result', content: { stdout: '42' } }, '[code_execution_tool_result]\n42'],
  [
    { type: 'web_fetch_tool_result', content: { url: 'U', content: pdf } },
    `[web_fetch_tool_result]\nU\n${placeholder('Document', "another provider's tool fetched it")}`,
  ],
  [{ type: 'novel' }, placeholder('A block of type novel', 'this model cannot read it')],
  [{ type: 'thinking', thinking: 'Private' }, ''],
])('%j reads as %j', (block, expected) => {
  expect(joinText(piecesOf([block], { pdf: false }))).toBe(expected);
});

test.each([
  [{}, 'file'],
  [{ vision: false }, 'text'],
  [{ vision: false, pdf: true }, 'file'],
  [{ vision: true, pdf: false }, 'text'],
])('with %j a PDF becomes a piece of the type %s', (senses, type) => {
  expect(piecesOf([pdf], senses)).toMatchObject([{ type }]);
});

test('each placeholder is reported, and nothing else is', () => {
  const reports = [];
  const senses = sensesOf({ facts: {}, report: ({ omitted }) => reports.push(omitted) });
  const source = { type: 'file', file_id: 'f' };
  piecesOf(
    [pdf, text('a'), { type: 'image', source }, { type: 'document', source }, { type: 'novel' }],
    senses,
  );
  expect(reports).toEqual([{ image: 1 }, { pdf: 1 }, { block: 1 }]);
});
