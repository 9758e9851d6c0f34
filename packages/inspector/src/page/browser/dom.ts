/// <reference lib="dom" />

export type Child = Node | string;

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** A new element. Strings become text nodes, so no name can turn into markup. */
export function h(tag: string, attributes: Record<string, string>, ...children: Child[]): HTMLElement {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) setAttribute(element, name, value);
  element.append(...children);
  return element;
}

/** The page's content security policy allows a style only by way of the style object. */
function setAttribute(element: HTMLElement, name: string, value: string): void {
  if (name === 'style') element.style.cssText = value;
  else element.setAttribute(name, value);
}

function patch(old: ChildNode, next: ChildNode): void {
  if (old.isEqualNode(next)) return;
  if (old.nodeName !== next.nodeName) return old.replaceWith(next);
  if (!(old instanceof HTMLElement && next instanceof HTMLElement)) {
    old.nodeValue = next.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of Array.from(next.attributes)) setAttribute(old, name, value);
  patchChildren(old, next);
}

function patchChildren(old: HTMLElement, next: HTMLElement): void {
  const [olds, nexts] = [Array.from(old.childNodes), Array.from(next.childNodes)];
  for (const [at, child] of nexts.entries()) {
    if (olds[at]) patch(olds[at], child);
    else old.append(child);
  }
  for (const child of olds.slice(nexts.length)) child.remove();
}

/** Gives an element these children by editing those that it has, so that an update breaks no click or focus. */
export function show(id: string, ...children: Child[]): void {
  patchChildren(byId(id), h('div', {}, ...children));
}

/** Runs an update that adds rows at the top of a scrolled box, and keeps the row that is being read in its place. */
export function keepingPlace(box: HTMLElement, update: () => void): void {
  const rows = (): HTMLElement[] => Array.from(box.querySelectorAll<HTMLElement>('[data-turn]'));
  const top = (row: HTMLElement): number => row.getBoundingClientRect().top - box.getBoundingClientRect().top;
  const read = box.scrollTop > 0 ? rows().find((row) => top(row) >= 0) : undefined;
  const [turn, before] = [read?.dataset.turn, read && top(read)];
  update();
  const moved = read && rows().find((row) => row.dataset.turn === turn);
  if (moved) box.scrollTop += top(moved) - (before ?? 0);
}

export const chip = (tone: string, label: string): HTMLElement => h('span', { class: `chip ${tone}` }, label);

/** An item of a list in which each has a chip before it. */
export const flagged = (label: HTMLElement, ...children: Child[]): HTMLElement =>
  h('li', {}, label, h('div', {}, ...children));

/** Makes a list of links one stop for the Tab key. The arrow keys move within it. */
export function roving(list: HTMLElement): void {
  list.addEventListener('keydown', (event) => {
    const step = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const links = Array.from(list.querySelectorAll('a'));
    links[links.indexOf(event.target as HTMLAnchorElement) + step]?.focus();
  });
}

/** A table row that begins with its header. */
export function row(header: Child[], ...cells: Child[]): HTMLElement {
  return h('tr', {}, h('th', { scope: 'row' }, ...header), ...cells.map((cell) => h('td', {}, cell)));
}

export function headRow(...names: string[]): HTMLElement {
  return h('tr', {}, ...names.map((name) => h('th', { scope: 'col' }, name)));
}

export const small = (...children: Child[]): HTMLElement => h('small', {}, ...children);
export const note = (...children: Child[]): HTMLElement => h('p', { class: 'note' }, ...children);
export const link = (hash: string, ...children: Child[]): HTMLElement =>
  h('a', { href: `#${hash}` }, ...children);

/** A bar that fills `share` of its track. */
export function bar(share: number, tone = ''): HTMLElement {
  const width = `width: ${(Math.min(share, 1) * 100 || 0).toFixed(1)}%`;
  return h('span', { class: 'track' }, h('span', { class: `bar ${tone}`, style: width }));
}

/** Fills a tile, whose note is the element `ID-note`. */
export function showTile(id: string, value: string, text: string, tone = ''): void {
  show(id, value);
  show(`${id}-note`, text);
  byId(id).className = `figure ${tone}`;
}
