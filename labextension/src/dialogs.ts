import { Dialog, showDialog } from '@jupyterlab/apputils';
import { Widget } from '@lumino/widgets';

import { type Child, element } from './dom';

export function dialogBody(...children: Child[]): Widget {
  return new Widget({ node: element('div', { class: 'fm-dialog' }, ...children) });
}

/** Shows something in a dialog whose only button is Done. */
export async function inform(title: string, ...children: Child[]): Promise<void> {
  const buttons = [Dialog.okButton({ label: 'Done' })];
  await showDialog({ title, body: dialogBody(...children), buttons });
}
