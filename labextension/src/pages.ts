/**
 * A page of the main area, reached from the launcher, the Course menu and the command palette.
 * For instructors only: add its plugin to INSTRUCTOR_PLUGINS in src/fairmark/server/app.py.
 */

import {
  ILabShell,
  ILayoutRestorer,
  type JupyterFrontEnd,
  type JupyterFrontEndPlugin,
} from '@jupyterlab/application';
import { ICommandPalette, MainAreaWidget, WidgetTracker } from '@jupyterlab/apputils';
import { IDocumentManager } from '@jupyterlab/docmanager';
import { ILauncher } from '@jupyterlab/launcher';
import { IMainMenu } from '@jupyterlab/mainmenu';
import { IRenderMimeRegistry } from '@jupyterlab/rendermime';
import type { LabIcon } from '@jupyterlab/ui-components';
import type { ReadonlyPartialJSONObject } from '@lumino/coreutils';
import { Menu, Widget } from '@lumino/widgets';

import { element } from './dom';
import type { Workspace } from './open-documents';
import { Typesetter } from './typesetter';

const CATEGORY = 'Course';

export interface Lab extends Workspace {
  readonly typesetter: Typesetter;
}

export interface PageContent {
  readonly node: HTMLElement;
  /** Called each time the page comes into view. */
  refresh?(): void;
  /** Takes the arguments of the page's command, which may name a place on it. */
  go?(place: ReadonlyPartialJSONObject): void;
}

export interface Page {
  readonly id: string;
  readonly label: string;
  readonly caption: string;
  readonly icon: LabIcon;
  create(lab: Lab): PageContent;
}

export function pagePlugin(page: Page): JupyterFrontEndPlugin<void> {
  const { label, caption, icon } = page;
  const command = `fairmark:${page.id}`;
  return {
    id: command,
    description: caption,
    autoStart: true,
    requires: [IDocumentManager, IRenderMimeRegistry],
    optional: [ILabShell, ILauncher, ICommandPalette, IMainMenu, ILayoutRestorer],
    activate(
      app,
      documents: IDocumentManager,
      registry: IRenderMimeRegistry,
      shell: ILabShell | null,
      launcher: ILauncher | null,
      palette: ICommandPalette | null,
      menus: IMainMenu | null,
      restorer: ILayoutRestorer | null,
    ) {
      if (!shell) return; // Jupyter Notebook shows one document, and has no room for a page
      const lab = { app, documents, typesetter: new Typesetter(registry) };
      const tracker = new WidgetTracker({ namespace: `fairmark-${page.id}` });
      const execute = (place: ReadonlyPartialJSONObject) => {
        const widget = reveal(page, lab, tracker) as MainAreaWidget<PageWidget>;
        widget.content.content.go?.(place);
        return widget;
      };
      app.commands.addCommand(command, { label, caption, icon, execute });
      launcher?.add({ command, category: CATEGORY, categoryRank: -1 });
      palette?.addItem({ command, category: CATEGORY });
      if (menus) courseMenu(app, menus).addItem({ command });
      void restorer?.restore(tracker, { command, name: () => page.id });
    },
  };
}

function reveal(page: Page, lab: Lab, tracker: WidgetTracker): Widget {
  let widget = tracker.currentWidget;
  if (!widget) {
    widget = new MainAreaWidget({ content: new PageWidget(page, page.create(lab)) });
    widget.id = `fairmark-${page.id}`;
    void tracker.add(widget);
    lab.app.shell.add(widget, 'main');
  }
  lab.app.shell.activateById(widget.id);
  return widget;
}

let menu: Menu | undefined;

function courseMenu({ commands }: JupyterFrontEnd, menus: IMainMenu): Menu {
  if (!menu) {
    menu = new Menu({ commands });
    menu.title.label = CATEGORY;
    menus.addMenu(menu, true, { rank: 100 });
  }
  return menu;
}

class PageWidget extends Widget {
  constructor(
    { label, caption, icon }: Page,
    readonly content: PageContent,
  ) {
    const column = element('div', { class: 'fm-column' }, element('h1', {}, label), content.node);
    super({ node: element('div', { class: 'fm-page', tabindex: '-1' }, column) });
    Object.assign(this.title, { label, caption, icon });
  }

  protected override onAfterAttach(): void {
    if (this.isVisible) this.content.refresh?.();
  }

  protected override onAfterShow(): void {
    this.content.refresh?.();
  }
}
