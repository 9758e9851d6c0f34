import { deflateSync } from 'node:zlib';

export const user = (...content) => ({ messages: [{ role: 'user', content }] });

const media = (type, media_type) => (bytes) => ({
  type,
  source: { type: 'base64', media_type, data: Buffer.from(bytes).toString('base64') },
});
export const image = media('image', 'image/png');
export const pdf = media('document', 'application/pdf');

export function png(width, height) {
  const bytes = Buffer.alloc(4096, 7);
  bytes.write('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1');
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  return bytes;
}

export function pageTree(pages) {
  const kids = Array.from({ length: pages }, (_, index) => index + 3);
  return [
    `2 0 obj <</Count ${pages}/Kids[${kids.map((id) => `${id} 0 R`).join(' ')}]/Type/Pages>> endobj`,
    ...kids.map((id) => `${id} 0 obj << /Resources << /Font << >> >> /Type /Page /Parent 2 0 R >> endobj`),
  ].join('\n');
}

export function objectStream(objects) {
  const data = deflateSync(objects).toString('latin1');
  return `9 0 obj <</Type /ObjStm /Filter /FlateDecode>>\nstream\r\n${data}\nendstream endobj`;
}

export const pdfFile = (...parts) => Buffer.from(`%PDF-1.7\n${parts.join('\n')}\n%%EOF`, 'latin1');
