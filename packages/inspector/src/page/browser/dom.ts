/// <reference lib="dom" />

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** A new element. Strings become text nodes, so no name can turn into markup. */
export function h(
  tag: string,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): HTMLElement {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Replaces an element's children unless they are the same, so that an update keeps the reader's place. */
export function show(id: string, ...children: (Node | string)[]): void {
  const target = byId(id);
  const next = target.cloneNode() as HTMLElement;
  next.append(...children);
  if (!next.isEqualNode(target)) target.replaceChildren(...Array.from(next.childNodes));
}

/** A table row that begins with its header. */
export function row(header: (Node | string)[], ...cells: (Node | string)[]): HTMLElement {
  return h('tr', {}, h('th', { scope: 'row' }, ...header), ...cells.map((cell) => h('td', {}, cell)));
}
