import assert from 'node:assert/strict';
import type { ContentBlock, Message } from '@turnout/core';
import { FORECAST, QUESTION } from './conversation.ts';
import type { Scene } from './scene.ts';

interface Sample {
  name: string;
  /** What `x-turnout-omitted` calls it, and the fact that rules it out. */
  kind: string;
  fact: string;
  block: ContentBlock & { source: { data: string } };
}

const IMAGE: Sample = {
  name: 'image',
  kind: 'image',
  fact: 'vision',
  block: {
    type: 'image',
    source: {
      type: 'base64',
      media_type: 'image/gif',
      data: 'R0lGODlhAQABAIAAAAAAAAAAACwAAAAAAQABAAACAkQBADs=',
    },
  },
};
const PDF: Sample = {
  name: 'PDF',
  kind: 'pdf',
  fact: 'pdf',
  block: {
    type: 'document',
    source: { type: 'base64', media_type: 'application/pdf', data: btoa('%PDF-1.4 A forecast %%EOF') },
  },
};

const asked = (block: ContentBlock): Message[] => [
  { role: 'user', content: [block, { type: 'text', text: 'What is this' }] },
];

const returned = (block: ContentBlock): Message[] => [
  QUESTION,
  {
    role: 'assistant',
    content: [{ type: 'tool_use', id: 'toolu_1', name: 'get_forecast', input: { place_name: 'Bergen' } }],
  },
  { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'toolu_1', content: [block] }] },
];

const hasPlaceholder = (scene: Scene): boolean => scene.last.text.includes('omitted');

/** A file reaches the upstream, or both the model and the client hear that it did not. */
function assertSentOrOmitted(scene: Scene, { name, kind, fact, block }: Sample, place: string): void {
  if (scene.last.text.includes(block.source.data)) return;
  const loss = `The upstream did not get the ${name} of ${place}`;
  const cure = `Send it, or give the model the fact ${fact}: false.`;
  assert.ok(hasPlaceholder(scene), `${loss}. ${cure}`);
  assert.ok(scene.omitted.includes(`${kind}=1`), `${loss}, and the client was not told. ${cure}`);
}

async function checkSample(scene: Scene, sample: Sample): Promise<void> {
  await scene.ask({ text: 'Yes.' }, { messages: asked(sample.block) });
  assertSentOrOmitted(scene, sample, "a user's message");
  if (scene.options.skip?.includes('tools')) return;
  await scene.ask({ text: 'Yes.' }, { tools: [FORECAST], messages: returned(sample.block) });
  assertSentOrOmitted(scene, sample, 'a tool result');
}

export async function images(scene: Scene): Promise<void> {
  await checkSample(scene, IMAGE);
}

export async function files(scene: Scene): Promise<void> {
  await checkSample(scene, PDF);

  const plain = { type: 'text', media_type: 'text/plain', data: 'Sleet by noon' };
  await scene.ask({ text: 'Yes.' }, { messages: asked({ type: 'document', source: plain }) });
  scene.assertSent({ 'a plain-text document': plain.data });

  const stored = { type: 'file', file_id: 'file_011Forecast' };
  await scene.ask({ text: 'Yes.' }, { messages: asked({ type: 'document', source: stored }) });
  assert.ok(
    scene.last.text.includes(stored.file_id) || hasPlaceholder(scene),
    'The upstream got neither a stored file nor a placeholder for it. Use piecesOf(content, sensesOf(context)).',
  );
}
