import { button, buttonRow, element, fill } from '../dom';
import { counted } from '../wording';
import { type Choice, isSameQuestion, type Opened } from './calls';

/** Which assignment and question, and how far along it is. */
export class Chooser {
  readonly node: HTMLElement;
  readonly saving = element('span', { class: 'fm-quiet fm-saving' });
  private readonly assignment = element('select', {
    class: 'fm-field',
    'aria-label': 'Assignment',
  });
  private readonly question = element('select', { class: 'fm-field', 'aria-label': 'Question' });
  private readonly bar = element('progress', { 'aria-label': 'Answers marked', hidden: '' });
  private readonly count = element('span', { class: 'fm-grow fm-count' });
  private questions: Opened['questions'] = [];

  constructor(open: (choice: Choice) => void) {
    const chosen = () => ({
      assignment: this.assignment.value,
      question: this.questions[this.question.selectedIndex]?.question,
    });
    this.assignment.addEventListener('change', () => open({ assignment: this.assignment.value }));
    this.question.addEventListener('change', () => open(chosen()));
    const reload = button('Reload', () => open(chosen()));
    const parts = [this.assignment, this.question, this.bar, this.count, this.saving, reload];
    this.node = buttonRow(...parts);
  }

  show({ assignments, assignment, questions, queue }: Opened): void {
    this.questions = questions;
    fill(this.assignment, ...assignments.map((name) => new Option(name, name)));
    fill(
      this.question,
      ...questions.map((q) => new Option(title(q.label, q.total - q.marked, q.requests))),
    );
    this.assignment.value = assignment ?? '';
    this.question.selectedIndex = questions.findIndex((q) =>
      isSameQuestion(q.question, queue?.question),
    );
    this.assignment.hidden = !assignment;
    this.question.hidden = this.bar.hidden = !queue;
    this.count.textContent = '';
  }

  showProgress(marked: number, total: number, requests: number): void {
    Object.assign(this.bar, { max: total, value: marked });
    this.count.textContent = `${marked} of ${total} marked`;
    const chosen = this.questions[this.question.selectedIndex];
    if (chosen)
      this.question.selectedOptions[0]!.text = title(chosen.label, total - marked, requests);
  }
}

function title(label: string, left: number, requests: number): string {
  const waiting = [left && `${left} to mark`, requests && counted(requests, 'request')];
  return `${label} (${waiting.filter(Boolean).join(', ') || 'done'})`;
}
