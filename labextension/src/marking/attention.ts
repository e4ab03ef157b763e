import { call } from '../api';
import { button, element, fill, link, problem, quiet } from '../dom';
import { redraw } from '../keyboard';
import { counted } from '../wording';
import type { Choice, Concern } from './calls';

export interface Places {
  answer(choice: Choice): void;
  student(id: string): void;
}

/** The assignment's work that needs attention, by reason. Names are fetched only when asked for. */
export class Attention {
  private readonly summary = element('summary');
  private readonly list = element('div');
  private assignment = '';
  private hasNames = false;
  readonly node = element(
    'details',
    { class: 'fm-attention', hidden: '' },
    this.summary,
    this.list,
  );

  constructor(private readonly go: Places) {
    this.node.addEventListener('toggle', () => void this.load(false));
  }

  show(assignment: string, concerns: Concern[]): void {
    const work = concerns.flatMap((concern) => concern.work);
    this.assignment = assignment;
    this.hasNames = work.some(({ name }) => name);
    const swap = button(
      this.hasNames ? 'Hide names' : 'Show names',
      () => void this.load(!this.hasNames),
      {
        'data-focus': 'names',
      },
    );
    this.node.hidden = !work.length;
    this.summary.textContent = `Needs attention (${work.length})`;
    redraw(this.list, element('ul', {}, ...concerns.map((concern) => this.line(concern))), swap);
  }

  async load(names = this.hasNames): Promise<void> {
    const { assignment } = this;
    try {
      const concerns = await call('marking/attention', { assignment, names });
      if (assignment === this.assignment) this.show(assignment, concerns);
    } catch (error) {
      fill(this.list, problem(error));
    }
  }

  private line({ reason, work }: Concern): HTMLElement {
    const spaced = (label: string, go: () => void) => [' ', link(label, go)];
    const links = work.flatMap(({ student, name, answer }, place) => {
      if (!answer) return student ? spaced(name!, () => this.go.student(student)) : [];
      const choice = { assignment: this.assignment, ...answer };
      return spaced(name ?? `Answer ${place + 1}`, () => this.go.answer(choice));
    });
    const count = quiet(` ${counted(work.length, 'student')}`);
    return element('li', {}, reason, ...(links.length ? links : [count]));
  }
}
