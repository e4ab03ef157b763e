/** A tab that shows one of our HTML files in the reader's theme and time zone. */

import type { JupyterFrontEnd } from '@jupyterlab/application';
import { MainAreaWidget } from '@jupyterlab/apputils';
import type { Contents } from '@jupyterlab/services';
import type { LabIcon } from '@jupyterlab/ui-components';
import { Widget } from '@lumino/widgets';

import { element, fill, problem } from './dom';
import { localTime } from './wording';

interface HtmlFile {
  readonly key: string;
  readonly label: string;
  readonly icon: LabIcon;
  path(): string | undefined;
  /** Called once, to arrange that `draw` is called when the file may have changed. */
  watch?(node: HTMLElement, draw: () => void): void;
}

/** Opens the tab, or brings it forward with what the file now holds. */
export function openHtml({ shell, serviceManager }: JupyterFrontEnd, file: HtmlFile): void {
  const id = `fairmark-html-${encodeURIComponent(file.key)}`;
  let tab = [...shell.widgets('main')].find((widget) => widget.id === id);
  if (!tab) {
    const content = new HtmlView(serviceManager.contents, file);
    shell.add((tab = Object.assign(new MainAreaWidget({ content }), { id })), 'main');
  }
  (tab as MainAreaWidget<HtmlView>).content.draw();
  shell.activateById(id);
}

class HtmlView extends Widget {
  // The page's own policy admits one script, which draws Plotly figures.
  private readonly frame = element('iframe', { sandbox: 'allow-scripts' });
  private shown = '';

  constructor(
    private readonly contents: Contents.IManager,
    private readonly file: HtmlFile,
  ) {
    super();
    this.addClass('fm-html');
    Object.assign(this.title, { label: file.label, icon: file.icon });
    this.frame.title = file.label;
    file.watch?.(this.node, this.draw);
    const themes = new MutationObserver(this.draw);
    themes.observe(document.body, { attributeFilter: ['data-jp-theme-light'] });
    this.disposed.connect(() => themes.disconnect());
  }

  readonly draw = () =>
    void this.load().catch((error) => this.shown || fill(this.node, problem(error)));

  private async load(): Promise<void> {
    const path = this.file.path();
    if (!path) return;
    const { hash } = await this.contents.get(path, { content: false, hash: true });
    const isDark = document.body.dataset.jpThemeLight === 'false';
    const wanted = `${hash} ${isDark}`;
    if (wanted === this.shown) return;
    const { content } = await this.contents.get(path, {
      content: true,
      type: 'file',
      format: 'text',
    });
    this.shown = wanted;
    this.frame.srcdoc = forReader(content, isDark);
    if (!this.frame.isConnected) fill(this.node, this.frame);
  }
}

/** Returns the page with the reader's time zone, and JupyterLab's theme in place of the system's. */
function forReader(html: string, isDark: boolean): string {
  const page = new DOMParser().parseFromString(html, 'text/html');
  for (const time of page.querySelectorAll<HTMLTimeElement>('time[datetime]')) {
    time.textContent = localTime(time.dateTime);
  }
  for (const link of page.querySelectorAll('a[href^="#"]')) {
    link.setAttribute('href', `about:srcdoc${link.getAttribute('href')}`); // else it is JupyterLab's
  }
  page.documentElement.style.colorScheme = isDark ? 'dark' : 'light';
  for (const style of page.head.querySelectorAll('style')) {
    const condition = isDark ? '(min-width: 0)' : '(width < 0)'; // always, or never
    style.textContent = style.textContent.replaceAll('(prefers-color-scheme: dark)', condition);
  }
  return `<!DOCTYPE html>${page.documentElement.outerHTML}`;
}
