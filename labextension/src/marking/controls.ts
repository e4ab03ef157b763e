/** What the marking panes share: buttons with a key, the server's HTML, and links. */

import { PageConfig, URLExt } from '@jupyterlab/coreutils';
import { ServerConnection } from '@jupyterlab/services';

import { button, element } from '../dom';

export function address(...path: string[]): string {
  return URLExt.join(ServerConnection.makeSettings().baseUrl, ...path);
}

/** False for a marker who has joined a course server. */
export function hasCourseFiles(): boolean {
  return !PageConfig.Extension.isDisabled('@jupyter/nbgrader:formgrader');
}

/** HTML that the server has cleaned. A link must not take the marker away from JupyterLab. */
export function cleaned(html: string, tag: 'div' | 'span' = 'div'): HTMLElement {
  const node = element(tag, { class: 'fm-quoted' });
  node.innerHTML = html;
  for (const link of node.querySelectorAll('a')) link.target = '_blank';
  for (const frame of node.querySelectorAll('iframe')) frame.src = address('fairmark/figure');
  return node;
}

export function keyCap(key: string): HTMLElement {
  return element('kbd', { 'aria-hidden': 'true' }, key);
}

export function keyed(label: string, key: string, action: () => void): HTMLElement {
  const node = button(label, action, { 'aria-keyshortcuts': key, 'data-focus': label });
  node.append(keyCap(key));
  return node;
}
