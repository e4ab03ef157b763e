import { button, element, fill, quiet, remark, table } from '../dom';
import { redraw } from '../keyboard';
import { counted, shortScore } from '../wording';
import type { Cell, Row } from './calls';

const MOST_ROWS = 200;
const STATUSES = {
  graded: '',
  needs_marking: 'to mark',
  missing: 'missing',
  refused: 'refused',
  failed: 'failed',
};
const byText = new Intl.Collator(undefined, { numeric: true }).compare;

export function scoreWords(cell: Cell, after = ''): (HTMLElement | string)[] {
  const { score, status, days_late, is_excused, to_grade, needs_attention } = cell;
  const notes = [
    is_excused ? 'excused' : to_grade ? 'work to grade' : STATUSES[status],
    days_late && `${counted(days_late, 'day')} late`,
    needs_attention && 'attention',
  ].filter(Boolean);
  const words = score === null || !notes.length ? notes.join(', ') : ` (${notes.join(', ')})`;
  return [score === null ? '' : `${shortScore(score)}${after}`, quiet(words)];
}

/** Every student's scores, sorted by any column. */
export class GradebookTable {
  readonly search = element('input', {
    class: 'fm-field',
    type: 'search',
    'aria-label': 'Find a student',
    placeholder: 'Find a student',
  });
  readonly node = element('div', { class: 'fm-gradebook' });
  private rows: Row[] = [];
  private order = { column: 0, sign: 1 };

  constructor(private readonly choose: (student: string) => void) {
    this.search.addEventListener('input', () => this.draw());
  }

  show(rows: Row[]): void {
    this.rows = rows;
    this.draw();
  }

  private draw(): void {
    if (!this.rows.length)
      return fill(
        this.node,
        element('p', {}, 'Students appear here once they are on the roster, or graded.'),
      );
    const names = Object.keys(this.rows[0]!.grades).sort(byText);
    const wanted = this.search.value.trim().toLowerCase();
    const found = this.rows.filter((row) =>
      `${row.student} ${row.name}`.toLowerCase().includes(wanted),
    );
    found.sort((one, other) => this.order.sign * compare(one, other, this.order.column, names));
    const titles = [
      'Student',
      'Name',
      ...names.map((name) => `${name} (${this.rows[0]!.grades[name]!.max_score})`),
      'Total',
    ];
    const heads = titles.map((title, column) => this.head(title, column));
    const lines = found.slice(0, MOST_ROWS).map((row) => this.line(row, names));
    const more = `These are the first ${MOST_ROWS} of ${found.length}. Sort or search to see others.`;
    redraw(this.node, table(heads, lines), found.length > MOST_ROWS && remark(more));
  }

  private head(title: string, column: number): HTMLElement {
    const sign = this.order.column === column ? this.order.sign : 0;
    const sort = () => {
      this.order = { column, sign: -sign || 1 };
      this.draw();
    };
    const direction = sign ? (sign > 0 ? 'ascending' : 'descending') : 'none';
    const control = button(title, sort, { class: 'fm-link', 'data-focus': title });
    return element('th', { scope: 'col', 'aria-sort': direction }, control);
  }

  private line({ student, name, grades, total, is_provisional }: Row, names: string[]) {
    const open = button(student, () => this.choose(student), {
      class: 'fm-link',
      'data-focus': `student ${student}`,
    });
    const scores = names.map((assignment) => scoreWords(grades[assignment]!));
    const sum = [total === null ? '' : `${total}%`, is_provisional && quiet(' (provisional)')];
    return [open, name, ...scores, sum];
  }
}

function compare(one: Row, other: Row, column: number, names: string[]): number {
  if (column < 2) return column ? byText(one.name, other.name) : byText(one.student, other.student);
  const score = ({ grades, total }: Row) =>
    (column - 2 < names.length ? grades[names[column - 2]!]?.score : total) ?? -1;
  return score(one) - score(other);
}
