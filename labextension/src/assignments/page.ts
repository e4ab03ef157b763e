import type { Assignment } from '../api';
import { button, buttonRow, element, fill, problem, table } from '../dom';
import { type Workspace } from '../open-documents';
import type { PageContent } from '../pages';
import { openFeedback } from './feedback';
import { type Actions, row, TITLES } from './row';
import { follow, refresh, state } from './state';
import { submit } from './submitting';
import { fetchFiles } from './updating';

const LOOK_EVERY_SECONDS = 15;

/** Everything that is released to the student, and where they stand with it. */
export class AssignmentsPage implements PageContent {
  readonly node: HTMLElement;
  private readonly who = element('span', { class: 'fm-quiet fm-grow' });
  private readonly notices = element('div', { role: 'status' });
  private readonly list = element('div', { class: 'fm-assignments' });
  private readonly actions: Actions = {
    open: (path) => void this.workspace.documents.openOrReveal(path),
    read: ({ name }, path) => openFeedback(this.workspace, name, path),
    fetch: (assignment) => void this.fetch(assignment),
    submit: (assignment) => void this.submit(assignment),
  };
  private shown = '';

  constructor(private readonly workspace: Workspace) {
    const again = button('Refresh', () => {
      fill(this.notices);
      void this.refresh();
    });
    const header = buttonRow(this.who, again);
    this.node = element('div', {}, header, this.notices, this.list);
    follow(this.node, LOOK_EVERY_SECONDS, () => this.draw());
  }

  refresh(): Promise<void> {
    return refresh();
  }

  private draw(): void {
    const { student, assignments } = state;
    if (student)
      this.who.textContent = `You hand in as ${student}. Times are in your own time zone.`;
    const rows = assignments.map((assignment) => row(assignment, this.actions));
    const content = state.problem
      ? problem(state.problem)
      : rows.length
        ? table(TITLES, rows)
        : element('p', {}, 'Nothing is released yet.');
    if (content.outerHTML === this.shown) return;
    this.shown = content.outerHTML;
    const buttons = () => [...this.list.querySelectorAll('button')];
    const focused = buttons().find((each) => each === document.activeElement);
    fill(this.list, content);
    buttons()
      .find((each) => each.outerHTML === focused?.outerHTML)
      ?.focus();
  }

  private async fetch(assignment: Assignment): Promise<void> {
    const notice = await fetchFiles(this.workspace, assignment).catch(problem);
    fill(this.notices, notice);
    this.focus(assignment);
  }

  private async submit(assignment: Assignment): Promise<void> {
    fill(this.notices);
    await submit(this.workspace, assignment);
    this.focus(assignment);
  }

  private focus({ name }: Assignment): void {
    const buttons = this.list.querySelector(`[data-assignment="${CSS.escape(name)}"]`);
    buttons?.closest('tr')?.querySelector('button')?.focus();
  }
}
