import { Dialog, showDialog } from '@jupyterlab/apputils';

import { type Assignment, call, type EarlyVerdict } from '../api';
import { inform } from '../dialogs';
import { badge, element, fill, problem, table, warning } from '../dom';
import { refresh } from './state';

/** Fills in with what a course server finds in the work that was just handed in. */
export function visibleVerdict(name: string): HTMLElement {
  const node = element('div', { role: 'status' });
  const show = (verdict: EarlyVerdict | null) => {
    if (!verdict) return;
    fill(node, ...sentences(verdict));
    void refresh();
  };
  // The work is in, whatever the server does now.
  call('assignments/verdict', { name, look: false }).then(show, () => undefined);
  return node;
}

function sentences({ is_checked, failing, unreadable }: EarlyVerdict): HTMLElement[] {
  const later = 'Its visible checks have yet to run. Assignments will say if any fail.';
  if (!is_checked) return [element('p', {}, later)];
  const fails = `Visible checks that fail: ${failing.join(', ')}. Run those cells to see why.`;
  const faults = [...unreadable, ...(failing.length ? [fails] : [])];
  if (!faults.length) return [element('p', {}, 'No visible check fails.')];
  return faults.map(warning);
}

/** Shows the hidden checks' verdicts on the latest submission, after asking if that costs a look. */
export async function earlyLook({ name, verdict }: Assignment): Promise<void> {
  if (!verdict?.hidden) {
    const { button } = await showDialog({
      title: `Spend an early look on ${name}?`,
      body: `It shows which hidden checks your last submission passes. You have ${verdict?.looks_left}.`,
      buttons: [Dialog.cancelButton(), Dialog.okButton({ label: 'Look' })],
    });
    if (!button.accept) return;
  }
  const shown = await call('assignments/verdict', { name, look: true }).then(hiddenTable, problem);
  void refresh();
  await inform(`Hidden checks of ${name}`, shown);
}

function hiddenTable(verdict: EarlyVerdict | null): HTMLElement {
  if (!verdict?.hidden) return element('p', {}, 'It is not graded yet, so no look was spent.');
  const rows = verdict.hidden.map(({ exercise, title, passed }) => [
    element('code', {}, exercise),
    element('span', {}, title),
    passed ? badge('Passes', 'fm-right') : badge('Fails', 'fm-wrong'),
  ]);
  return table(['Exercise', 'Check', 'Verdict'], rows);
}
