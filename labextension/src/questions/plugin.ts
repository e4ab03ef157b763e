import type { JupyterFrontEndPlugin } from '@jupyterlab/application';
import { type Cell, MarkdownCell } from '@jupyterlab/cells';
import { INotebookTracker, NotebookActions, type NotebookPanel } from '@jupyterlab/notebook';
import { IRenderMimeRegistry } from '@jupyterlab/rendermime';

import { isStudentsCopy } from '../open-documents';
import { Typesetter } from '../typesetter';
import { AnswerWidget } from './answer-widget';
import { specOf } from './spec';
import { tellKernel } from './tell-kernel';
import { isWrittenAnswer, WrittenAnswer } from './written-answer';

export const questionsPlugin: JupyterFrontEndPlugin<void> = {
  id: 'fairmark:questions',
  description: 'Draws inputs that edit the answer cells of questions, and of written answers.',
  autoStart: true,
  requires: [INotebookTracker, IRenderMimeRegistry],
  activate(_, notebooks: INotebookTracker, registry: IRenderMimeRegistry) {
    const typesetter = new Typesetter(registry);
    notebooks.widgetAdded.connect((_, panel) => void drawInputs(panel, typesetter));
    NotebookActions.executionScheduled.connect((_, { notebook, cell }) =>
      tellKernel(notebook, cell),
    );
  },
};

async function drawInputs(panel: NotebookPanel, typesetter: Typesetter): Promise<void> {
  const { context, content } = panel;
  const seen = new WeakSet<Cell>();
  const draw = async (cell: Cell) => {
    seen.add(cell);
    const spec = specOf(cell.model);
    if (!spec && !isWrittenAnswer(cell.model)) return;
    await cell.ready;
    if (cell.isDisposed) return;
    if (spec) new AnswerWidget(cell, spec, typesetter);
    else if (cell instanceof MarkdownCell && isStudentsCopy(context.model)) new WrittenAnswer(cell);
  };
  // A cell that is pasted, moved or restored gets a new widget.
  const drawNew = () => content.widgets.filter((cell) => !seen.has(cell)).forEach(draw);
  await context.ready;
  context.model.cells.changed.connect(drawNew, panel);
  drawNew();
}
