import type { JupyterFrontEndPlugin } from '@jupyterlab/application';
import { type MainAreaWidget, Notification } from '@jupyterlab/apputils';
import type { DocumentRegistry, IDocumentWidget } from '@jupyterlab/docregistry';
import { INotebookTracker } from '@jupyterlab/notebook';
import type { Contents } from '@jupyterlab/services';
import type { Widget } from '@lumino/widgets';

import { refresh, state } from '../assignments/state';
import { addBanner } from '../banner';
import { tellOfDeadKernels } from '../dead-kernel';
import { button, messageOf } from '../dom';
import { isStudentsCopy } from '../open-documents';
import { Conflict, Damaged, Saver, savers } from './saver';

const NOTICE = { autoClose: 15_000 };

export const savingPlugin: JupyterFrontEndPlugin<void> = {
  id: 'fairmark:saving',
  description: "Saves every change to an assignment's notebooks and modules.",
  autoStart: true,
  requires: [INotebookTracker],
  activate({ docRegistry, serviceManager: { contents } }, notebooks: INotebookTracker) {
    notebooks.widgetAdded.connect(async (_, panel) => {
      await panel.context.ready;
      if (!isStudentsCopy(panel.context.model)) return;
      keepSaved(panel, contents);
      tellOfDeadKernels(panel);
    });
    docRegistry.addWidgetExtension('Editor', {
      createNew(editor: IDocumentWidget & MainAreaWidget, context) {
        void isHandedIn(context).then(async (is) => {
          while (is && context.model.dirty && !savers.has(context)) await context.save();
          if (is && !editor.isDisposed) keepSaved(editor, contents);
        });
      },
    });
  },
};

/** True of a Python file in the folder of a fetched assignment. */
async function isHandedIn({ localPath, ready }: DocumentRegistry.Context): Promise<boolean> {
  if (!localPath.endsWith('.py')) return false;
  await Promise.all([ready, refresh()]);
  return state.assignments.some(({ folder }) => localPath.startsWith(`${folder}/`));
}

function keepSaved(panel: IDocumentWidget & MainAreaWidget, contents: Contents.IManager): void {
  const { context } = panel;
  if (!context.contentsModel?.writable || context.model.collaborative) return;
  const saver = savers.get(context) ?? new Saver(context, contents);
  let banner: Widget | null = null;
  const show = () => {
    banner?.dispose();
    banner = bannerOn(panel, saver);
  };
  saver.problemChanged.connect(show, panel);
  show();
}

function bannerOn(panel: MainAreaWidget, saver: Saver): Widget | null {
  const { problem } = saver;
  if (!problem) return null;
  if (!(problem instanceof Conflict)) {
    const next = 'Go on working: this browser keeps your changes, and will save them when it can.';
    return addBanner(panel, `Not saved yet. ${problem.message} ${next}`);
  }
  const choice = (label: string, settle: () => Promise<string>) => {
    const node = button(label, () => {
      node.disabled = true;
      settle()
        .then(
          (copy) => Notification.success(`The version you left is kept as ${copy}`, NOTICE),
          (error) => Notification.error(messageOf(error), NOTICE),
        )
        .finally(() => (node.disabled = false));
    });
    return node;
  };
  const keep = choice('Keep this version', () => saver.keepThis());
  if (problem instanceof Damaged) return addBanner(panel, `Not saved. ${problem.message}`, keep);
  const words = `Not saved. ${problem.message} Choose one to go on with; the other is kept as a copy.`;
  return addBanner(
    panel,
    words,
    keep,
    choice('Load the other', () => saver.takeOther()),
  );
}
