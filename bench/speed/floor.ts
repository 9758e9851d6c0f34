// The least that a translating gateway can do: parse the body, serialise it, and relay the reply unread.
import { createServer, request } from 'node:http';

const [port, upstream] = process.argv.slice(2);

createServer({ keepAliveTimeout: 600_000 }, (req, res) => {
  if (req.method !== 'POST') return void res.end();
  const chunks: Buffer[] = [];
  req.on('data', (chunk: Buffer) => chunks.push(chunk));
  req.on('end', () => {
    const body = JSON.stringify(JSON.parse(Buffer.concat(chunks).toString()));
    request(`${upstream}/v1/responses`, { method: 'POST' }, (reply) => reply.pipe(res)).end(body);
  });
}).listen(Number(port), '127.0.0.1');
