import { PathExt } from '@jupyterlab/coreutils';

import { call } from '../api';
import { button, buttonRow, element, fill, link, problem, table, warning } from '../dom';
import { onKey, redraw } from '../keyboard';
import { historyLine } from '../marking/history';
import { keepTyping } from '../tab-storage';
import { localTime, shortScore } from '../wording';
import type { Work } from './calls';
import { scoreWords } from './gradebook';

interface Host {
  zone(): string;
  open(path: string): void;
  changed(): void;
}

/** One student's attempts, deadlines and history of marks. */
export class StudentPane {
  readonly node = element('section', {
    class: 'fm-student',
    tabindex: '-1',
    'aria-label': 'Student',
    hidden: '',
  });
  private readonly notice = element('div', { role: 'status' });
  private student = '';
  private shown = '';

  constructor(private readonly host: Host) {}

  async choose(student: string): Promise<void> {
    this.student = student;
    fill(this.notice);
    await this.refresh();
    this.node.hidden = false;
    this.node.focus();
    this.node.scrollIntoView({ block: 'start' });
  }

  async refresh(): Promise<void> {
    const { student } = this;
    if (!student) return;
    try {
      const work = await call('course/student', { student });
      const shown = JSON.stringify([student, work]);
      if (student !== this.student || shown === this.shown) return;
      this.shown = shown;
      const close = button('Close', () => {
        this.student = '';
        this.node.hidden = true;
      });
      const head = buttonRow(element('h2', { class: 'fm-grow' }, student), close);
      redraw(this.node, head, this.notice, ...work.map((one) => this.assignment(one)));
    } catch (error) {
      this.shown = '';
      fill(this.node, problem(error));
    }
  }

  /** In the course's zone, which is the one that deadlines are typed in. */
  private time(time: string): string {
    return localTime(time, { timeZone: this.host.zone() || undefined });
  }

  private assignment(work: Work): HTMLElement {
    const { name, grade, attention, attempts, notebooks, history } = work;
    const rows = attempts.map(({ submitted, score, days_late, counts }, place) => [
      `${place + 1}${counts ? ' (counts)' : ''}`,
      submitted ? this.time(submitted) : 'No time',
      score === null ? 'None' : shortScore(score),
      String(days_late),
    ]);
    const links = notebooks.map((path) => link(PathExt.basename(path), () => this.host.open(path)));
    const changes = Object.entries(history).map(([exercise, events]) =>
      element(
        'details',
        { class: 'fm-history' },
        element('summary', {}, `History of the mark for ${exercise}`),
        element('ol', {}, ...events.map(historyLine)),
      ),
    );
    return element(
      'div',
      { class: 'fm-panel' },
      buttonRow(
        element('h3', {}, name),
        element('span', { class: 'fm-grow' }, ...scoreWords(grade, ` of ${grade.max_score}`)),
        ...links,
      ),
      ...attention.map(warning),
      rows.length > 0 && table(['Attempt', 'Handed in', 'Automatic score', 'Days late'], rows),
      ...changes,
      !!work.due && this.deadline(work),
    );
  }

  private deadline({ name, due, is_extended }: Work): HTMLElement {
    const field = element('input', {
      class: 'fm-field',
      placeholder: '2027-03-14 23:59',
      'data-focus': `until ${name}`,
    });
    const forget = keepTyping(field, JSON.stringify(['until', name, this.student]));
    const error = element('div');
    const extend = async (until: string | null) => {
      try {
        const isTold = await call('course/extend', { name, student: this.student, until });
        const untold = isTold ? '' : ' They have not fetched from the exchange, so tell them.';
        const words = `The deadline of ${name} is changed.${untold}`;
        fill(this.notice, element('p', { class: 'fm-notice fm-right' }, words));
        fill(error);
        forget();
        field.value = '';
        this.host.changed();
      } catch (refusal) {
        fill(error, problem(refusal));
      }
    };
    onKey(field, { Enter: () => void extend(field.value) });
    const row = buttonRow(
      element(
        'span',
        { class: 'fm-grow' },
        `Due ${this.time(due!)}${is_extended ? ', extended' : ''}`,
      ),
      element('label', {}, `Extend until (${this.host.zone()}) `, field),
      button('Extend', () => void extend(field.value), { 'data-focus': `extend ${name}` }),
      is_extended && button('Cancel the extension', () => void extend(null)),
    );
    return element('div', {}, row, error);
  }
}
