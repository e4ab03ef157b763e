import { PathExt } from '@jupyterlab/coreutils';

import { openHtml } from '../html-tab';
import { assignmentsIcon } from '../icons';
import type { Workspace } from '../open-documents';
import { follow, named } from './state';

const LOOK_EVERY_SECONDS = 15;

/** Opens a page of feedback in a tab that shows the newest there is. */
export function openFeedback({ app }: Workspace, name: string, path: string): void {
  const file = PathExt.basename(path);
  openHtml(app, {
    key: `feedback/${name}/${file}`,
    label: `Feedback on ${name}`,
    icon: assignmentsIcon,
    path() {
      const pages = named(name)?.feedback ?? [];
      return pages.find((page) => PathExt.basename(page) === file) ?? pages[0];
    },
    watch: (node, draw) => follow(node, LOOK_EVERY_SECONDS, draw),
  });
}
