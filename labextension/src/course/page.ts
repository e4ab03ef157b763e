import type { ReadonlyPartialJSONObject } from '@lumino/coreutils';

import { call } from '../api';
import { badge, button, buttonRow, element, fill, isInView, problem, quiet, warning } from '../dom';
import { redraw } from '../keyboard';
import type { Lab, PageContent } from '../pages';
import { counted } from '../wording';
import { exportGrades, preview, release, report, returnFeedback } from './actions';
import type { AssignmentState, Overview, Run } from './calls';
import { GradebookTable } from './gradebook';
import { StudentPane } from './student-pane';

const [RUNNING_MS, IDLE_MS] = [500, 15_000];

/** The instructor's page: each assignment's state and next steps, and the gradebook. */
export class CoursePage implements PageContent {
  readonly node: HTMLElement;
  private readonly trouble = element('div');
  private readonly busy = element('span', { class: 'fm-quiet fm-reading' });
  private readonly notice = element('div', { role: 'status' });
  private readonly run = element('div', { role: 'status' });
  private readonly list = element('div', { class: 'fm-course-list' });
  private readonly gradebook = new GradebookTable((student) => void this.student.choose(student));
  private readonly student = new StudentPane({
    zone: () => this.zone,
    open: (path) => void this.lab.documents.openOrReveal(path),
    changed: () => void this.read(),
  });
  private zone = '';
  private shown = { overview: '', run: '' };
  private reading: Promise<void> = Promise.resolve();
  private nextReading: Promise<void> | null = null;
  private readAgainAt = Infinity;
  private runTimer = 0;

  constructor(private readonly lab: Lab) {
    const head = buttonRow(
      element('h2', { class: 'fm-grow' }, 'Gradebook'),
      this.gradebook.search,
      button('Export all', () => void this.act(() => exportGrades(null))),
      button('Export totals', () => void this.act(() => exportGrades(null, true))),
    );
    const news = element('div', { class: 'fm-course-news' }, this.trouble, this.notice, this.run);
    this.node = element(
      'div',
      { class: 'fm-course' },
      this.busy,
      news,
      this.list,
      this.student.node,
      head,
      this.gradebook.node,
    );
    const timer = window.setInterval(() => {
      if (!this.node.isConnected) window.clearInterval(timer);
      else if (isInView(this.node) && Date.now() >= this.readAgainAt) this.refresh();
    }, 1000);
  }

  async go({ student }: ReadonlyPartialJSONObject): Promise<void> {
    if (!student) return;
    if (!this.zone) await this.read();
    await this.student.choose(String(student));
  }

  refresh(): void {
    void this.followRun();
    void this.read();
  }

  /** A large class takes seconds to read, so all who ask during one reading share the next. */
  private read(): Promise<void> {
    return (this.nextReading ??= this.reading.then(() => {
      this.nextReading = null;
      return (this.reading = this.readNow());
    }));
  }

  private async readNow(): Promise<void> {
    const began = Date.now();
    this.readAgainAt = Infinity;
    fill(this.busy, element('span', {}, 'Reading the gradebook…'));
    try {
      await this.student.refresh();
      this.showOverview(await call('course/overview', {}));
      fill(this.trouble);
    } catch (error) {
      fill(this.trouble, problem(error));
    }
    fill(this.busy);
    this.readAgainAt = Date.now() + Math.max(IDLE_MS, 20 * (Date.now() - began));
  }

  /** Shows the latest command until it ends, and then what it has changed. */
  private async followRun(): Promise<void> {
    const run = await call('course/run', {}).catch(() => undefined);
    window.clearTimeout(this.runTimer);
    if (run === undefined) return; // the next reading says why
    const isNews = this.shown.run && this.shown.run !== JSON.stringify(run);
    this.showRun(run);
    if (run?.status !== null) return isNews ? this.read() : undefined;
    if (this.node.isConnected)
      this.runTimer = window.setTimeout(() => this.followRun(), RUNNING_MS);
  }

  private async act(action: () => Promise<string | null | void>): Promise<void> {
    fill(this.notice);
    this.node.setAttribute('aria-busy', 'true');
    const told = await action().then((words) => !!words && warning(words), problem);
    this.node.removeAttribute('aria-busy');
    fill(this.notice, told);
    await this.followRun();
    if (told || this.run.querySelector('progress')) this.notice.scrollIntoView({ block: 'center' });
  }

  private showRun(run: Run | null): void {
    if (JSON.stringify(run) === this.shown.run) return;
    this.shown.run = JSON.stringify(run);
    if (!run) return fill(this.run);
    const { title, lines, progress, status } = run;
    const [state, tone] =
      status === null ? ['running', ''] : status ? ['failed', 'fm-wrong'] : ['done', 'fm-right'];
    const bar = element('progress', { 'aria-label': title });
    if (progress) [bar.max, bar.value] = [progress[1], progress[0]];
    const head = buttonRow(
      element('strong', { class: 'fm-grow' }, `${title}: ${state}`),
      status === null ? bar : button('Dismiss', () => fill(this.run)),
    );
    const words = element('p', { class: 'fm-as-typed', tabindex: '0' }, lines.join('\n'));
    fill(this.run, element('div', { class: `fm-notice ${tone}` }, head, words));
  }

  private showOverview(overview: Overview): void {
    if (JSON.stringify(overview) === this.shown.overview) return;
    this.shown.overview = JSON.stringify(overview);
    this.zone = overview.timezone;
    const cards = overview.assignments.map((assignment) => this.card(assignment));
    const none = element('p', {}, 'There is no assignment yet. Put its notebooks in source/NAME/.');
    const noTotals = !!overview.why_no_totals && problem(overview.why_no_totals);
    redraw(this.list, ...(cards.length ? cards : [none]), noTotals);
    this.gradebook.show(overview.gradebook);
  }

  private card(state: AssignmentState): HTMLElement {
    const { name, is_released, due, handed_in, to_grade, graded, attention, requests } = state;
    const { lab } = this;
    const action = (label: string, run: Parameters<CoursePage['act']>[0]) =>
      button(label, () => void this.act(run), {
        'aria-label': `${label} ${name}`,
        'data-focus': `${label} ${name}`,
      });
    const mark = async () =>
      void (await lab.app.commands.execute('fairmark:marking', { assignment: name }));
    const counts = [
      `${handed_in} handed in`,
      `${to_grade} to grade`,
      `${graded} graded`,
      `${state.to_mark} to mark`,
      `${state.returned} with feedback`,
    ].join(' · ');
    return element(
      'section',
      { class: 'fm-panel', 'aria-label': name },
      element(
        'div',
        { class: 'fm-buttons fm-grow' },
        element('h2', {}, name),
        is_released ? badge('Released', 'fm-right') : badge('Not released'),
        attention > 0 && badge(`Needs attention: ${attention}`, 'fm-warning'),
        requests > 0 && badge(counted(requests, 'regrade request'), 'fm-warning'),
        element('span', { class: 'fm-grow' }),
        quiet(due ? `Due ${due} ${this.zone}` : 'No due date'),
      ),
      (is_released || handed_in > 0) && element('p', {}, counts),
      buttonRow(
        action('Preview', () => preview(lab, name)),
        action('Release', () => release(lab, state, this.zone)),
        (is_released || handed_in > 0) && action('Grade', () => call('course/grade', { name })),
        ...(graded || attention
          ? [
              action('Mark', mark),
              action('Return feedback', () => returnFeedback(state)),
              action('Report', () => report(lab, name)),
              action('Export', () => exportGrades(name)),
            ]
          : []),
      ),
    );
  }
}
