// An upstream that costs little: Responses, Anthropic and a collector of traces.
// The prompt says how to answer: `@@name:deltas:pause@@`. The pause is in milliseconds, `hold` to stop early, or
// `think` to reason first.
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { framesOf } from '../wire-events.ts';

const item = {
  id: 'rs_1',
  type: 'reasoning',
  summary: [{ type: 'summary_text', text: 'The next file should show where this is called. '.repeat(6) }],
  encrypted_content: 'gAAAAB'.repeat(200),
};
const REASONING = ['added', 'done'].map((step) => {
  const type = `response.output_item.${step}`;
  return `event: ${type}\ndata: ${JSON.stringify({ type, output_index: 1, item })}\n\n`;
});

const server = createServer({ keepAliveTimeout: 600_000 }, (req, res) => {
  void buffer(req).then(async (body) => {
    const at = body.indexOf('@@bench');
    if (at < 0) return void res.end();
    const [name, deltas, pause] = body.toString('latin1', at + 2, body.indexOf('@@', at + 2)).split(':');
    res.writeHead(200, { 'content-type': 'text/event-stream' });
    const protocol = req.url?.endsWith('/messages') ? 'anthropic' : 'responses';
    const frames = framesOf(protocol, Array<string>(Number(deltas)).fill(` ${name}`));
    if (pause === 'think') frames.splice(1, 0, ...REASONING);
    if (pause === 'hold') return void res.write(frames.slice(0, 10).join(''));
    for (const frame of frames) {
      res.write(frame);
      if (Number(pause) > 0) await sleep(Number(pause));
    }
    res.end();
  });
});
server.listen({ port: Number(process.argv[2]), host: '127.0.0.1', backlog: 4096 });
