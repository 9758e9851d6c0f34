// The thread that reads one PDF. It sends each page as soon as it has it, so that a time limit loses only the rest.
import { parentPort, workerData } from 'node:worker_threads';
import { extractFormFields, extractText, getDocumentProxy } from 'unpdf';
import type { Job, Progress } from './extract.ts';

const { base64, maxPages, maxChars } = workerData as Job;
const send = (progress: Progress): void => parentPort?.postMessage(progress, []);

async function read(): Promise<void> {
  // At any other verbosity PDF.js prints warnings that quote the file.
  const pdf = await getDocumentProxy(new Uint8Array(Buffer.from(base64, 'base64')), { verbosity: 0 });
  send({ total: pdf.numPages });
  // What was typed into a form is not part of a page's text.
  const fields = (await extractFormFields(pdf)).filter(({ value }) => value);
  const fieldsByPage = Map.groupBy(fields, ({ pageNumber }) => pageNumber ?? 1);
  let chars = 0;
  for (let page = 1; page <= Math.min(pdf.numPages, maxPages); page++) {
    // One damaged page does not cost the others.
    const { text } = await extractText(pdf, { pages: [page] }).catch(() => ({ text: [] }));
    const filled = (fieldsByPage.get(page) ?? []).map(({ name, value }) => `Form field ${name}: ${value}`);
    const words = [...text, ...filled].join('\n').trim();
    chars += words.length;
    if (chars > maxChars) return send({ end: 'length' });
    send({ page: words });
  }
  send({ end: pdf.numPages > maxPages ? 'pages' : 'whole' });
}

await read().catch((error: Error) =>
  send({ end: error.name === 'PasswordException' ? 'locked' : 'damaged' }),
);
