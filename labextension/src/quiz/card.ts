import { call, type Card, type Outcome } from '../api';
import { button, buttonRow, element, fill, PRIMARY, problem } from '../dom';
import { AnswerForm } from '../inputs/form';
import { assignment } from '../questions/assignment-line';
import type { Typesetter } from '../typesetter';
import { conceptName } from './progress';

export interface CardOptions {
  readonly folder: string;
  readonly typesetter: Typesetter;
  readonly onJudged: () => void;
  readonly onAnother: () => void;
  readonly onNext: () => void;
}

/** One practice question, with its hints, the verdict on the latest answer, and its solution. */
export class CardView {
  readonly node = element('form', { class: 'fm-card', tabindex: '-1' });
  private readonly hints = element('div', { class: 'fm-hints', 'aria-live': 'polite' });
  private readonly verdict = element('div', { class: 'fm-verdict', 'aria-live': 'polite' });
  private readonly solution = element('details', { class: 'fm-solution', hidden: '' });
  private readonly check = element('button', { type: 'submit', ...PRIMARY }, 'Check');
  private readonly hint = button('', () => this.inTurn(() => this.openHint()));
  private readonly next: HTMLElement;
  private turn = Promise.resolve();
  private answer = '';
  private judged: string | null = null;

  constructor(
    private readonly card: Card,
    private readonly options: CardOptions,
  ) {
    const another = button('Another like this', options.onAnother);
    this.next = button('Next question', options.onNext);
    this.node.ariaLabel = 'Practice question';
    fill(
      this.node,
      element('p', { class: 'fm-concept' }, conceptName(card.concept)),
      options.typesetter.render(card.prompt),
      this.form().node,
      this.hints,
      buttonRow(this.check, this.hint, another, this.next),
      this.verdict,
      this.solution,
    );
    this.labelHint();
    this.node.addEventListener('submit', (event) => {
      event.preventDefault();
      this.inTurn(() => this.judge());
    });
  }

  private form(): AnswerForm {
    const { spec } = this.card;
    const form: AnswerForm = new AnswerForm(spec, this.options.typesetter, (answer) => {
      this.answer = answer;
      this.judged = null;
      this.present(null);
      form.follow(assignment(spec.name, answer));
    });
    return form;
  }

  /** So that a double click neither skips a hint nor counts an answer twice. */
  private inTurn(step: () => Promise<void>): void {
    this.turn = this.turn.then(step).catch((error) => fill(this.verdict, problem(error)));
  }

  private async judge(): Promise<void> {
    const text = this.answer;
    if (text === this.judged) return;
    const { folder, onJudged } = this.options;
    const outcome = await call('quiz/answer', { folder, card: this.card.id, text });
    onJudged();
    if (text !== this.answer) return;
    this.judged = text;
    this.present(outcome);
    this.offer(outcome.solution);
    if (outcome.correct) this.next.focus();
    (this.solution.hidden ? this.verdict : this.solution).scrollIntoView({ block: 'nearest' });
  }

  /** Once offered it stays, so that the student can read it while they try again. */
  private offer(solution: string): void {
    if (solution === '' || !this.solution.hidden) return;
    const summary = element('summary', {}, 'Worked solution');
    fill(this.solution, summary, this.options.typesetter.render(solution));
    this.solution.hidden = false;
  }

  private present(outcome: Outcome | null): void {
    fill(this.verdict, outcome && verdictOn(outcome, this.options.typesetter));
    this.check.classList.toggle('fm-primary', !outcome?.correct);
    this.next.classList.toggle('fm-primary', Boolean(outcome?.correct));
  }

  private async openHint(): Promise<void> {
    const index = this.hints.childElementCount;
    if (index === this.card.hints) return;
    const { folder, typesetter } = this.options;
    const text = await call('quiz/hint', { folder, card: this.card.id, index });
    const title = element('strong', {}, `Hint ${index + 1}`);
    this.hints.append(element('div', { class: 'fm-notice' }, title, typesetter.render(text)));
    this.labelHint();
  }

  private labelHint(): void {
    const left = this.card.hints - this.hints.childElementCount;
    this.hint.textContent = left ? `Hint (${left} left)` : 'No more hints';
    this.hint.ariaDisabled = String(left === 0);
    this.hint.hidden = this.card.hints === 0;
  }
}

function verdictOn(outcome: Outcome, typesetter: Typesetter): HTMLElement {
  const { correct, readable, credit, evidence } = outcome;
  const tone = correct ? 'fm-right' : readable ? 'fm-wrong' : 'fm-warning';
  const title = correct ? '✓ Right' : credit > 0 ? '✗ Partly right' : '✗ Not right';
  const words = [...outcome.mistakes.map((mistake) => mistake.explanation), outcome.explanation];
  return element(
    'div',
    { class: `fm-notice ${tone}` },
    readable && element('strong', {}, title),
    ...words.filter(Boolean).map((text) => typesetter.render(text)),
    evidence !== '' && element('p', { class: readable ? 'fm-quiet' : '' }, evidence),
  );
}
