/** Keys and the focus. */

import { type Child, fill } from './dom';

/** Keeps a form's keys from JupyterLab, which takes letters as commands such as "delete cell". */
export function keepKeys(node: HTMLElement): void {
  node.addEventListener('keydown', (event) => {
    // Once it has seen a key in a cell, it also cancels the undo or new line that follows.
    if (!isForLab(event)) event.stopPropagation();
    if (event.key === 'Escape') node.closest<HTMLElement>('.jp-Cell')?.focus();
  });
}

/** Saving, running and changing tabs stay JupyterLab's; undo belongs to the text field. */
function isForLab({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): boolean {
  const undoes = /^([yz]|Control|Meta|Shift)$/i.test(key);
  return ((ctrlKey || metaKey) && !undoes) || (shiftKey && key === 'Enter');
}

/** Fills a node again, and gives the focus back to the control with the same `data-focus`. */
export function redraw(node: HTMLElement, ...children: Child[]): void {
  const focused = node.contains(document.activeElement) ? document.activeElement : null;
  fill(node, ...children);
  if (!focused || focused === document.activeElement) return;
  const name = CSS.escape(focused.getAttribute('data-focus') ?? '');
  const again = node.querySelector<HTMLElement>(`[data-focus="${name}"]`);
  again ? again.focus() : leave(node);
}

/** Hands the keyboard back to the page, whose own keys then work. */
export function leave(node: HTMLElement): void {
  node.closest<HTMLElement>('.fm-page')?.focus({ preventScroll: true });
}

export function onKey(node: HTMLElement, actions: Record<string, () => void>): void {
  node.addEventListener('keydown', (event) => {
    const action = event.shiftKey || event.isComposing ? undefined : actions[event.key];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  });
}
