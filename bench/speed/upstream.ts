// A Responses upstream that costs little. The prompt says how to answer: `@@name:deltas:pause@@`.
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { framesOf } from '../wire-events.ts';

const server = createServer({ keepAliveTimeout: 600_000 }, (req, res) => {
  void buffer(req).then(async (body) => {
    const at = body.indexOf('@@bench');
    const [name, deltas, pause] = body.toString('latin1', at + 2, body.indexOf('@@', at + 2)).split(':');
    res.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const frame of framesOf('responses', Array<string>(Number(deltas)).fill(` ${name}`))) {
      res.write(frame);
      if (Number(pause) > 0) await sleep(Number(pause));
    }
    res.end();
  });
});
server.listen({ port: Number(process.argv[2]), host: '127.0.0.1', backlog: 4096 });
