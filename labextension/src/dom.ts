/** Builds elements. A string child is always text, never HTML. */

export type Child = Node | string | null | false;
type Attributes = Record<string, string>;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  fill(node, ...children);
  return node;
}

export function fill(node: Element, ...children: Child[]): void {
  node.replaceChildren(...children.filter((child) => child !== null && child !== false));
}

export function button(label: Child, onClick: () => void, attributes: Attributes = {}) {
  const node = element('button', { type: 'button', class: 'fm-button', ...attributes }, label);
  node.addEventListener('click', onClick);
  return node;
}

export const PRIMARY = { class: 'fm-button fm-primary' };

export const link = (text: string, onClick: () => void) =>
  button(text, onClick, { class: 'fm-link' });
export const buttonRow = (...children: Child[]) =>
  element('div', { class: 'fm-buttons' }, ...children);
export const badge = (text: string, tone = '') =>
  element('span', { class: `fm-badge ${tone}` }, text);
export const quiet = (text: string) => element('span', { class: 'fm-quiet' }, text);
export const remark = (text: string) => element('p', { class: 'fm-quiet' }, text);
export const warning = (text: string) => element('p', { class: 'fm-notice fm-warning' }, text);
/** A paragraph that keeps its line breaks. */
export const asTyped = (text: string) => element('p', { class: 'fm-as-typed' }, text);

export const isInView = (node: HTMLElement) => !document.hidden && node.offsetParent !== null;

/** Says what went wrong, in the server's words where it has any. */
export function problem(error: unknown): HTMLElement {
  return element('p', { class: 'fm-notice fm-wrong', role: 'alert' }, messageOf(error));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Builds a table. The first cell of each row heads it. A title may be a finished `th`. */
export function table(titles: (string | HTMLElement)[], rows: (Child | Child[])[][]): HTMLElement {
  const head = titles.map((title) =>
    typeof title === 'string' ? element('th', { scope: 'col' }, title) : title,
  );
  const cell = (content: Child | Child[], column: number) =>
    element(column ? 'td' : 'th', column ? {} : { scope: 'row' }, ...[content].flat());
  const body = rows.map((row) => element('tr', {}, ...row.map(cell)));
  return element(
    'table',
    { class: 'fm-table' },
    element('thead', {}, element('tr', {}, ...head)),
    element('tbody', {}, ...body),
  );
}
