import { PathExt } from '@jupyterlab/coreutils';

import { type Assignment, call } from '../api';
import { element } from '../dom';
import { type Workspace, openIn, saveAll } from '../open-documents';
import { refresh } from './state';

const SHOW_NEW_FILES = 'filebrowser:refresh';

/** Fetches or updates, and returns what to tell. It saves first, so what is on screen is kept. */
export async function fetchFiles(
  workspace: Workspace,
  assignment: Assignment,
): Promise<HTMLElement> {
  const { name, folder, notebooks } = assignment;
  await saveAll(workspace, folder);
  const { written, news } = await call('assignments/fetch', { name });
  const paths = written.map((file) => PathExt.join(folder, file));
  const stale = openIn(workspace, folder).filter((context) => paths.includes(context.localPath));
  // What was typed meanwhile is not thrown away: its saver finds the conflict, and asks.
  await Promise.all(stale.filter(({ model }) => !model.dirty).map((context) => context.revert()));
  const { commands } = workspace.app;
  if (commands.hasCommand(SHOW_NEW_FILES)) void commands.execute(SHOW_NEW_FILES);
  await refresh();
  const done = notebooks.length ? `Updated ${name}.` : `Fetched ${name} into ${folder}/.`;
  const words = written.length ? done : `Nothing to update in ${name}.`;
  const lines = news.map((sentence) => element('li', {}, sentence));
  const details = lines.length > 0 && element('ul', {}, ...lines);
  return element('div', { class: 'fm-notice fm-right' }, words, details);
}
