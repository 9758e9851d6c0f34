interface Extras {
  /** Entries for the catalogue, and for the trailer. */
  catalogue?: string;
  trailer?: string;
  /** Entries for each page's content stream, such as its filter. */
  stream?: string;
}

/** The drawing commands for some lines of text. */
export function lines(...texts: string[]): string {
  return `BT /F1 10 Tf 12 TL 20 780 Td ${texts.map((text) => `(${text}) Tj T*`).join(' ')} ET`;
}

/** A PDF block with one page for each list of drawing commands. */
export function pdfOf(pages: string[], { catalogue = '', trailer = '', stream = '' }: Extras = {}) {
  const font = '<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>';
  const objects = [
    `<</Type/Catalog/Pages 2 0 R${catalogue}>>`,
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${3 + 2 * at} 0 R`).join(' ')}]>>`,
    ...pages.flatMap((content, at) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources${font}/Contents ${4 + 2 * at} 0 R>>`,
      `<</Length ${content.length}${stream}>>\nstream\n${content}\nendstream`,
    ]),
  ];
  const body = objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join('');
  const file = `%PDF-1.4\n${body}trailer\n<</Root 1 0 R${trailer}>>\n%%EOF`;
  const data = Buffer.from(file, 'latin1').toString('base64');
  return { type: 'document', source: { type: 'base64', media_type: 'application/pdf', data } };
}
