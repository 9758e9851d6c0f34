import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';

const MB = 1024 * 1024;
const MEMORY_BYTES = 384 * MB;
const MEMORY_CHECK_MS = 20;

export interface Job {
  base64: string;
  maxPages: number;
  maxChars: number;
}

/** Why the reading stopped. Only `whole` means that every page was read. */
export type End = 'whole' | 'pages' | 'length' | 'time' | 'memory' | 'locked' | 'damaged';

/** What the thread sends: the number of pages, the text of the next page, or that it has stopped. */
export type Progress = { total: number } | { page: string } | { end: End };

export interface Extracted {
  pages: string[];
  total: number;
  end: End;
}

/**
 * Reads a PDF's text in a thread of its own, which ends with it. So nothing of one file is left for the next, and
 * PDF.js is never loaded by the main thread. It rejects when the signal aborts, or the thread cannot run.
 */
export async function extract(job: Job, timeoutMs: number, signal: AbortSignal): Promise<Extracted> {
  signal.throwIfAborted();
  // The extension is `.ts` when the tests run the sources.
  const worker = new Worker(new URL(`worker${extname(import.meta.url)}`, import.meta.url), {
    workerData: job,
    env: {},
    execArgv: ['--disable-warning=ExperimentalWarning'],
  });
  const { promise: ended, resolve: stop, reject } = Promise.withResolvers<End>();
  const pages: string[] = [];
  let total = 0;

  worker.on('error', reject).on('exit', () => stop('damaged'));
  worker.on('message', (progress: Progress) => {
    if ('page' in progress) pages.push(progress.page);
    else if ('total' in progress) total = progress.total;
    else stop(progress.end);
  });
  // `resourceLimits` bounds only the heap, and a small file can inflate to gigabytes of buffers outside it.
  const checkMemory = async (): Promise<void> => {
    const heap = await worker.getHeapStatistics();
    if (heap.used_heap_size + heap.external_memory > MEMORY_BYTES) stop('memory');
  };
  // The check fails while the thread is still starting, and once it has ended.
  const checks = setInterval(() => void checkMemory().catch(() => undefined), MEMORY_CHECK_MS);
  const timer = setTimeout(stop, timeoutMs, 'time');
  const abort = (): void => reject(signal.reason);
  signal.addEventListener('abort', abort);
  try {
    const end = await ended;
    return { pages: [...pages], total, end };
  } finally {
    clearInterval(checks);
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
    await worker.terminate();
  }
}
