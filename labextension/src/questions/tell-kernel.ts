import type { Cell } from '@jupyterlab/cells';
import { type Notebook, NotebookPanel } from '@jupyterlab/notebook';

import { specOf } from './spec';

/** Clicks and edits run nothing, so before a check the kernel is told each answer cell's text. */
export function tellKernel(notebook: Notebook, about: Cell): void {
  const code = about.model.sharedModel.getSource();
  if (!/\bcheck(\.reveal)?\(/.test(code) || !(notebook.parent instanceof NotebookPanel)) return;
  const texts = notebook.widgets.flatMap(({ model }) => {
    const name = specOf(model)?.name;
    return name ? [[name, model.sharedModel.getSource()]] : [];
  });
  if (texts.length === 0) return;
  // JSON's texts are Python's too. The name is CELL_TEXTS in student/answer_status.py.
  const told = `_fairmark_answer_cells = ${JSON.stringify(Object.fromEntries(texts))}`;
  const kernel = notebook.parent.sessionContext.session?.kernel;
  kernel?.requestExecute({ code: told, silent: true, stop_on_error: false });
}
