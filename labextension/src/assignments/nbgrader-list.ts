import { showErrorMessage } from '@jupyterlab/apputils';

import { messageOf } from '../dom';
import { type Workspace, saveAll } from '../open-documents';

/** Submit in nbgrader's own Assignment List sends the file on disk, so hold it back and save. */
export function saveBeforeNbgraderSubmits(workspace: Workspace): void {
  const intercept = (event: MouseEvent) => {
    const button = event.target instanceof HTMLButtonElement ? event.target : null;
    if (button?.textContent !== 'Submit' || !button.closest('#nbgrader-assignment-list')) return;
    if (!event.isTrusted) return; // our own click, once all is saved
    event.stopPropagation();
    saveAll(workspace, '').then(
      () => button.click(),
      (error) => showErrorMessage('Nothing was submitted', messageOf(error)),
    );
  };
  document.addEventListener('click', intercept, { capture: true });
}
