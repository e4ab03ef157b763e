import type { JupyterFrontEnd } from '@jupyterlab/application';
import type { IDocumentManager } from '@jupyterlab/docmanager';
import type { DocumentRegistry } from '@jupyterlab/docregistry';
import type { INotebookModel } from '@jupyterlab/notebook';

import { messageOf } from './dom';
import { savers } from './saving/saver';

/** JupyterLab, and the way to its open files. */
export interface Workspace {
  readonly app: JupyterFrontEnd;
  readonly documents: IDocumentManager;
}

/** The notebooks and other files of `folder` that are open. '' is every folder. */
export function openIn({ app, documents }: Workspace, folder: string): DocumentRegistry.Context[] {
  const contexts = [...app.shell.widgets('main')].flatMap(
    (widget) => documents.contextForWidget(widget) ?? [],
  );
  const prefix = folder && `${folder}/`;
  return [...new Set(contexts)].filter((context) => context.localPath.startsWith(prefix));
}

export async function saveAll(workspace: Workspace, folder: string): Promise<void> {
  for (const context of openIn(workspace, folder)) {
    // Our saver also finds out whether another tab has put other work in the file.
    if (!context.model.dirty && !savers.has(context)) continue;
    await context.save().catch((error) => {
      const reason = messageOf(error);
      throw new Error(`${context.localPath} is not saved. ${reason} See to that, and try again.`);
    });
  }
}

/** True of a released notebook, whose cells have checksums, and not of its source. */
export const isStudentsCopy = ({ cells }: INotebookModel): boolean =>
  [...cells].some((cell) => cell.getMetadata('nbgrader')?.checksum);
