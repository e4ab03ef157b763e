import type { JupyterFrontEndPlugin } from '@jupyterlab/application';
import { ICommandPalette } from '@jupyterlab/apputils';
import { IDocumentManager } from '@jupyterlab/docmanager';
import { INotebookTracker } from '@jupyterlab/notebook';

import { assignmentsIcon } from '../icons';
import { pagePlugin } from '../pages';
import { saveBeforeNbgraderSubmits } from './nbgrader-list';
import { AssignmentsPage } from './page';
import { submit } from './submitting';
import { assignmentOf, offerSubmit } from './toolbar';

const SUBMIT = 'fairmark:submit';

export const assignmentsPlugin = pagePlugin({
  id: 'assignments',
  label: 'Assignments',
  caption: 'Fetch and submit assignments, and read your feedback',
  icon: assignmentsIcon,
  create: (lab) => new AssignmentsPage(lab),
});

export const submitPlugin: JupyterFrontEndPlugin<void> = {
  id: SUBMIT,
  description: "Submits from a notebook's toolbar, and sees that every Submit saves first.",
  autoStart: true,
  requires: [IDocumentManager, INotebookTracker],
  optional: [ICommandPalette],
  activate(
    app,
    documents: IDocumentManager,
    notebooks: INotebookTracker,
    palette: ICommandPalette | null,
  ) {
    const workspace = { app, documents };
    app.commands.addCommand(SUBMIT, {
      label: () => `Submit ${assignmentOf(notebooks.currentWidget)?.name ?? 'Assignment'}`,
      isEnabled: () => assignmentOf(notebooks.currentWidget) !== undefined,
      execute() {
        const assignment = assignmentOf(notebooks.currentWidget);
        if (assignment) void submit(workspace, assignment);
      },
    });
    palette?.addItem({ command: SUBMIT, category: 'Course' });
    notebooks.widgetAdded.connect((_, panel) => void offerSubmit(workspace, panel));
    saveBeforeNbgraderSubmits(workspace);
  },
};
