import type { MediaText } from '@turnout/core';
import { placeholder } from '@turnout/core/kit';
import type { End, Extracted } from './extract.ts';

const REASONS: Record<End, string> = {
  whole: 'this model gets only the text of a PDF, and there is none, as in a scan',
  pages: 'the PDF has too many pages',
  length: 'the PDF has too much text',
  time: 'the PDF took too long to read',
  memory: 'the PDF took too much memory to read',
  locked: 'the PDF is locked with a password',
  damaged: 'the PDF is damaged',
};

export function unreadPdf(why: string): MediaText {
  return { text: placeholder('Document', why), omitted: { pdf: 1 } };
}

/** What the model gets of a PDF: each page under its number, and a placeholder for each that it does not get. */
export function pdfText({ pages, total, end }: Extracted): MediaText {
  const withText = pages.filter(Boolean).length;
  if (withText === 0) return unreadPdf(REASONS[end]);
  const sections = pages.map((text, index) =>
    text ? `[Page ${index + 1} of ${total}]\n${text}` : placeholder(`Page ${index + 1}`, REASONS.whole),
  );
  if (pages.length < total) sections.push(placeholder(`Pages ${pages.length + 1} to ${total}`, REASONS[end]));
  const text = ['[The text of a PDF, without its pictures and layout]', ...sections, '[End of the PDF]'].join(
    '\n\n',
  );
  return withText < total ? { text, omitted: { pdf_page: total - withText } } : { text };
}
