import type { NotebookPanel } from '@jupyterlab/notebook';
import { ToolbarButton } from '@jupyterlab/ui-components';
import type { Widget } from '@lumino/widgets';

import type { Assignment } from '../api';
import { addBanner } from '../banner';
import { inform } from '../dialogs';
import { button, PRIMARY, problem } from '../dom';
import type { Workspace } from '../open-documents';
import { follow, refresh, state } from './state';
import { submit } from './submitting';
import { fetchFiles } from './updating';

const LOOK_EVERY_SECONDS = 120; // a whole class has a notebook open for hours

export const assignmentOf = (panel: NotebookPanel | null): Assignment | undefined =>
  state.assignments.find(({ notebooks }) => notebooks.includes(panel?.context.localPath ?? ''));

/** Gives the notebooks of a fetched assignment a Submit button, and news of a newer edition. */
export async function offerSubmit(workspace: Workspace, panel: NotebookPanel): Promise<void> {
  let widgets: Widget[] = [];
  let shown = '';
  const draw = () => {
    const assignment = assignmentOf(panel);
    const wanted = `${assignment?.folder} ${assignment?.has_update}`;
    if (wanted === shown || panel.isDisposed) return;
    shown = wanted;
    widgets.forEach((widget) => widget.dispose());
    widgets = assignment ? [addSubmit(workspace, panel, assignment)] : [];
    if (assignment?.has_update) widgets.push(offerUpdate(workspace, panel, assignment));
  };
  await panel.revealed;
  if (![...panel.context.model.cells].some((cell) => cell.getMetadata('nbgrader'))) return;
  follow(panel.node, LOOK_EVERY_SECONDS, draw);
  panel.context.pathChanged.connect(refresh, panel);
  await refresh();
}

function addSubmit(
  workspace: Workspace,
  { toolbar }: NotebookPanel,
  assignment: Assignment,
): Widget {
  const widget = new ToolbarButton({
    className: 'fm-submit',
    label: 'Submit',
    tooltip: `Save and submit ${assignment.name}`,
    onClick: () => void submit(workspace, assignment),
  });
  toolbar.insertItem(0, 'fairmark-submit', widget); // a narrow toolbar hides its last items
  return widget;
}

function offerUpdate(workspace: Workspace, panel: NotebookPanel, assignment: Assignment): Widget {
  const update = async () =>
    inform(assignment.name, await fetchFiles(workspace, assignment).catch(problem));
  const action = button('Update', () => void update(), PRIMARY);
  return addBanner(panel, 'There is a newer edition. Your answers will be kept.', action);
}
