import { deflateSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { GatewayError, gateway, identify, textOf } from '@turnout/core';
import { mediaIn } from '@turnout/core/kit';
import { countTokens } from '@turnout/count-tokens';
import { openaiChat } from '@turnout/provider-openai';
import { mockUpstream } from '@turnout/testing';
import { afterTest, ask, forever, quiet, recorder, say, scripted, serve, until } from '../../tests/kit.ts';
import { media } from './index.ts';
import { lines, pdfOf } from './test-kit.ts';

const image = (name) => ({
  type: 'image',
  source: { type: 'base64', media_type: 'image/png', data: btoa(name) },
});
const nameOf = (request) => atob(mediaIn(request.messages, 'image')[0].source.data);
const asking = (...content) => ask({ messages: [{ role: 'user', content }] });
const describing = (request, _context, call) => say(`Shows ${nameOf(request)}, take ${call}`);
const BILL = pdfOf([lines('Total: 4711', 'Due in May'), lines('Thank you')]);
const DESCRIBED = { describeWith: 'eyes' };

async function start(
  options = {},
  { facts = { vision: false }, script = describing, sees = true, provider } = {},
) {
  const model = scripted(say('Ok'), { defaults: facts });
  const eyes = scripted(script, { defaults: { vision: sees } });
  const routes = [
    { model: 'test', provider: provider ?? model },
    { model: 'eyes', provider: eyes },
  ];
  const events = recorder();
  const client = await serve(
    identify((req) => ({ id: req.get('x-name') ?? 'ann' })),
    events,
    gateway({ routes, use: [media(options), countTokens()], log: quiet }),
  );
  /** What the model read in a turn, and what the client heard was left out. */
  async function turn(request, postOptions) {
    const { status, headers } = await client.post(request, postOptions);
    expect(status).toBe(200);
    const read = textOf(model.calls.at(-1)?.request.messages[0].content);
    return { read, omitted: headers.get('x-turnout-omitted') };
  }
  return { ...client, turn, model, eyes, events };
}

describe('a PDF', () => {
  test('becomes its text, page by page, under its title', async () => {
    const { turn } = await start();
    expect(await turn(asking({ ...BILL, title: 'Bill' }))).toEqual({
      omitted: null,
      read: [
        'Document: Bill',
        '[The text of a PDF, without its pictures and layout]',
        '[Page 1 of 2]\nTotal: 4711\nDue in May',
        '[Page 2 of 2]\nThank you',
        '[End of the PDF]',
      ].join('\n\n'),
    });
  });

  test('is read in a tool result too, and its text is what is counted', async () => {
    const { turn, model, count } = await start();
    const messages = (block) => [
      { role: 'user', content: 'Read it.' },
      { role: 'assistant', content: [{ type: 'tool_use', id: 'a', name: 'Read', input: {} }] },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a', content: [block] }] },
    ];
    await turn(ask({ messages: messages(BILL) }));
    const [text] = model.calls[0].request.messages[2].content[0].content;
    expect(text.text).toContain('Total: 4711');
    const tokens = async (block) => (await count(ask({ messages: messages(block) }))).json.input_tokens;
    expect(await tokens(BILL)).toBe(await tokens(text));
  });

  test.each([{}, { vision: false, pdf: true }])(
    'stays a file for a model with the facts %j',
    async (facts) => {
      const { turn, model } = await start({}, { facts });
      expect((await turn(asking(BILL))).omitted).toBeNull();
      expect(model.calls[0].request.messages[0].content).toEqual([BILL]);
    },
  );

  test('keeps what was typed into its form', async () => {
    const field = '<</Type/Annot/Subtype/Widget/FT/Tx/T(Town)/V(Bergen)/Rect[0 0 9 9]/P 3 0 R>>';
    const catalogue = `/AcroForm<</Fields[9 0 R]>>>>\nendobj\n9 0 obj\n${field.slice(0, -2)}`;
    const { turn } = await start();
    expect((await turn(asking(pdfOf([lines('Town:')], { catalogue })))).read).toContain(
      'Form field Town: Bergen',
    );
  });

  const key = `<${'ab'.repeat(32)}>`;
  const locked = pdfOf([lines('a')], {
    trailer: `/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O${key}/U${key}>>`,
  });
  const elsewhere = (source) => ({ type: 'document', source });
  test.each([
    ['has a page with no text', pdfOf([lines('a'), '']), {}, 'pdf_page=1', /\na\n\n\[Page 2 omitted/],
    ['has too many pages', BILL, { maxPages: 1 }, 'pdf_page=1', /4711.*Pages 2 to 2 omitted: .*too many/s],
    ['is a scan', pdfOf(['', '']), {}, 'pdf=1', /as in a scan/],
    ['is too large', BILL, { maxPdfBytes: 100 }, 'pdf=1', /too large/],
    ['takes too long', BILL, { timeoutMs: 1 }, 'pdf=1', /too long/],
    ['is locked', locked, {}, 'pdf=1', /password/],
    ['is damaged', elsewhere({ ...BILL.source, data: 'AAAA' }), {}, 'pdf=1', /damaged/],
    [
      'is at a URL',
      elsewhere({ type: 'url', url: 'http://127.0.0.1:9/a.pdf' }),
      {},
      'pdf=1',
      /cannot read PDF/,
    ],
    ['is stored', elsewhere({ type: 'file', file_id: 'f' }), {}, 'pdf=1', /cannot read PDF/],
  ])('that %s is reported, and the model is told to say so', async (_name, pdf, options, omitted, words) => {
    const got = await (await start(options)).turn(asking(pdf));
    expect(got).toEqual({ omitted, read: expect.stringMatching(words) });
    expect(got.read).toContain('tell the user');
  });

  test('that inflates without end is stopped, and the next one is read', async () => {
    const twice = deflateSync(deflateSync(Buffer.alloc(300 * 2 ** 20, ' '), { level: 1 })).toString('latin1');
    const { turn } = await start({ timeoutMs: 600_000 });
    const { read, omitted } = await turn(
      asking(pdfOf([twice], { stream: '/Filter[/FlateDecode/FlateDecode]' }), BILL),
    );
    expect(read).toMatch(/too much memory.*4711/s);
    expect(omitted).toBe('pdf=1');
  });
});

describe('an image', () => {
  test('is a reported placeholder when there is no describer', async () => {
    const { turn, eyes } = await start();
    const got = await turn(asking(image('a'), image('b')));
    expect(got).toEqual({ omitted: 'image=2', read: expect.stringContaining('tell the user') });
    expect(eyes.calls).toEqual([]);
  });

  test('is described once, as a billed side call, and later turns have the same words', async () => {
    const { turn, eyes, events } = await start(DESCRIBED);
    const first = await turn(asking(image('a'), image('a'), { type: 'text', text: 'A secret' }));
    expect(first).toEqual({
      omitted: null,
      read: expect.stringMatching(/Shows a, take 1.*Shows a, take 1/s),
    });
    expect(JSON.stringify(eyes.calls[0].request)).not.toContain('A secret');
    const second = await turn(asking(image('a'), image('a'), { type: 'text', text: 'A secret' }, image('b')));
    expect(second.read.startsWith(first.read)).toBe(true);
    expect(second.read).toContain('Shows b, take 2');
    const billed = (await events.of('usage', 2)).filter(({ side }) => side);
    expect(billed.map(({ model }) => model)).toEqual(['eyes', 'eyes']);
  });

  test('is described anew for another caller', async () => {
    const { turn } = await start(DESCRIBED);
    await turn(asking(image('a')));
    expect((await turn(asking(image('a')), { headers: { 'x-name': 'bob' } })).read).toContain('take 2');
    expect((await turn(asking(image('a')))).read).toContain('take 1');
  });

  test('is not described for a model that sees it, nor to count tokens', async () => {
    const seeing = await start(DESCRIBED, { facts: {} });
    await seeing.turn(asking(image('a')));
    const blind = await start(DESCRIBED);
    expect((await blind.count(asking(image('a')))).status).toBe(200);
    expect([...seeing.eyes.calls, ...blind.eyes.calls]).toEqual([]);
  });

  test('past maxImages is described, while the newest stays', async () => {
    const { turn, model } = await start(DESCRIBED, { facts: { maxImages: 1 } });
    expect(await turn(asking(image('a'), image('b')))).toEqual({
      omitted: null,
      read: expect.stringContaining('Shows a'),
    });
    expect(nameOf(model.calls[0].request)).toBe('b');
  });

  test.each([
    ['is refused', [new GatewayError(400, 'Bad image')], 1],
    ['gets no words', say(' '), 1],
    ['does not reach the describer', say('NO_IMAGE'), 1],
    ['meets an outage', [new GatewayError(503, 'Down')], 2],
  ])('that %s does not take the good one with it', async (_name, parts, tries) => {
    const script = (request, ...rest) => (nameOf(request) === 'bad' ? parts : describing(request, ...rest));
    const { turn, eyes } = await start(DESCRIBED, { script });
    for (let round = 0; round < 2; round++) {
      const got = await turn(asking(image('bad'), image('good')));
      expect(got).toEqual({ omitted: 'image=1', read: expect.stringMatching(/Image omitted.*Shows good/s) });
    }
    expect(eyes.calls.filter(({ request }) => nameOf(request) === 'bad')).toHaveLength(tries);
  });

  test.each(['eyes', 'test', 'unrouted'])(
    'is left out when the describer %s cannot see it',
    async (describeWith) => {
      const { turn, eyes, model } = await start({ describeWith }, { sees: false });
      expect((await turn(asking(image('a')))).omitted).toBe('image=1');
      expect([eyes.calls.length, model.calls.length]).toEqual([0, 1]);
    },
  );

  test('in two turns at once costs one call, and the second takes over when the first client leaves', async () => {
    const script = (...args) => (args[2] === 1 ? forever() : describing(...args));
    const { turn, post, eyes, events } = await start(DESCRIBED, { script });
    const client = new AbortController();
    const first = post(asking(image('a')), { signal: client.signal }).catch(() => 'left');
    await until(() => eyes.calls.length === 1);
    const others = [turn(asking(image('a'))), turn(asking(image('a')))];
    await until(() => events.events.filter(({ type, side }) => type === 'attempt' && !side).length === 3);
    client.abort();
    expect(await first).toBe('left');
    for (const { read } of await Promise.all(others)) expect(read).toContain('take 2');
    expect(eyes.calls).toHaveLength(2);
  });

  test('beyond 100 new ones waits for the next turn, oldest last', async () => {
    const { turn, eyes } = await start(DESCRIBED);
    const request = asking(...Array.from({ length: 102 }, (_, at) => image(`n${at}`)));
    expect(await turn(request)).toEqual({
      omitted: 'image=2',
      read: expect.stringMatching(/^\[Image omitted/),
    });
    expect((await turn(request)).omitted).toBeNull();
    expect(eyes.calls).toHaveLength(102);
  });
});

describe('a host that only says so when it gets a file', () => {
  async function refusing(refuses, error, options) {
    const host = await mockUpstream(({ text }) => (refuses(text) ? { status: 400, error } : { text: 'Ok' }));
    afterTest(() => host.close());
    return { host, ...(await start(options, { provider: openaiChat({ baseUrl: host.url }) })) };
  }

  test.each(['This model does not support image input.', 'error 40017'])(
    'gets the text and the description after %j',
    async (error) => {
      const { host, turn, eyes } = await refusing((text) => text.includes(';base64,'), error, DESCRIBED);
      expect((await turn(asking(BILL, image('a')))).omitted).toBeNull();
      expect(host.requests.at(-1).text).toMatch(/Total: 4711.*Shows a, take 1/);
      expect(eyes.calls).toHaveLength(1);
    },
  );

  test('loses only the image that it refuses, and later turns cost one call', async () => {
    const { host, turn } = await refusing(
      (text) => text.includes(btoa('bad')),
      'Could not decode the image.',
      {},
    );
    expect((await turn(asking(image('bad'), image('good')))).omitted).toBe('image=1');
    expect(host.requests.at(-1).text).toContain(btoa('good'));
    const before = host.requests.length;
    expect((await turn(asking(image('bad'), image('good')))).omitted).toBe('image=1');
    expect(host.requests).toHaveLength(before + 1);
  });
});

test('with no media(), what the facts rule out and what a provider cannot send are both reported', async () => {
  const host = await mockUpstream(() => ({ text: 'Ok' }));
  afterTest(() => host.close());
  const provider = openaiChat({ baseUrl: host.url, models: { test: { maxImages: 1 } } });
  const { post } = await serve(gateway({ routes: [{ model: 'test', provider }], log: quiet }));
  const pdfs = [
    { type: 'file', file_id: 'f' },
    { type: 'url', url: 'http://127.0.0.1:9/a.pdf' },
  ];
  const { headers } = await post(
    asking(image('a'), image('b'), ...pdfs.map((source) => ({ type: 'document', source }))),
  );
  expect(headers.get('x-turnout-omitted')).toBe('image=1, pdf=2');
});

test.each([
  [{ describeWith: ' ' }, /media: describeWith: expected a model id/],
  [{ maxPages: 0 }, /media: maxPages/],
  [{ describe: 'a' }, /media: describe: unknown key/],
])('the options %j are refused at once', (options, message) => {
  expect(() => media(options)).toThrow(message);
});
