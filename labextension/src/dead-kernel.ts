import { Dialog } from '@jupyterlab/apputils';
import type { NotebookPanel } from '@jupyterlab/notebook';
import type { Widget } from '@lumino/widgets';

import { addBanner } from './banner';
import { button } from './dom';

/** Puts a banner in place of JupyterLab's dialog, which comes while a person types. */
export function tellOfDeadKernels(panel: NotebookPanel): void {
  let banner: Widget | undefined;
  panel.sessionContext.statusChanged.connect((_, status) => {
    if (status !== 'autorestarting') return;
    Dialog.tracker
      .filter((dialog) => !dialog.isAttached)
      .at(-1)
      ?.reject(); // made a moment ago
    banner?.dispose();
    const words =
      'The kernel died, and is starting again. Your text is kept; run your cells again.';
    banner = addBanner(
      panel,
      words,
      button('Dismiss', () => banner?.dispose()),
    );
  }, panel);
}
