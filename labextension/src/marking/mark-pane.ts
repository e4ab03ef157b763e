import { button, buttonRow, element, fill, problem, remark } from '../dom';
import { leave, onKey, redraw } from '../keyboard';
import type { Item } from './calls';
import type { Commands, Typing } from './commands';
import { cleaned, keyCap, keyed } from './controls';
import { openItemForm } from './item-form';
import { parsePoints, rounded, signed } from './points';
import type { Session } from './session';

/** The score, the rubric and the comment. What is being typed outlasts any redrawing. */
export class MarkPane {
  readonly node: HTMLElement;
  private readonly score = element('input', { class: 'fm-field', inputmode: 'decimal' });
  private readonly comment = element('textarea', { class: 'fm-field', rows: '3' });
  private readonly outOf = element('span');
  private readonly remarks = element('div');
  private readonly items = element('ul', { class: 'fm-items', 'aria-label': 'Rubric' });
  private readonly form = element('div');
  private readonly direction = element('div', { class: 'fm-buttons' });
  private typedComment: Typing<string> | null = null;
  private typedScore: Typing<number | null> | null = null;

  constructor(
    private readonly session: Session,
    private readonly commands: Commands,
  ) {
    this.node = element(
      'section',
      { class: 'fm-panel fm-mark', 'aria-label': 'Mark' },
      element('label', { class: 'fm-score' }, 'Score', this.score, this.outOf, keyCap('T')),
      this.remarks,
      this.items,
      this.direction,
      this.form,
      buttonRow(
        keyed('Full marks', 'F', commands.full),
        keyed('Zero', 'Z', commands.none),
        session.queue.takes_comments && keyed('Add item', 'A', () => this.editItem(null)),
      ),
      session.queue.takes_comments &&
        element('label', { class: 'fm-comment' }, 'Comment', keyCap('C'), this.comment),
      buttonRow(
        keyed('Next to mark', 'Enter', commands.nextToMark),
        keyed('Undo', 'U', commands.undo),
      ),
    );
    this.watchScore();
    this.watchComment();
  }

  typeScore(): void {
    this.score.focus();
    this.score.select();
  }

  typeComment(): void {
    this.comment.focus();
  }

  editItem(item: Item | null): void {
    const { question, takes_comments } = this.session.queue;
    if (takes_comments) openItemForm(this.form, question, item, this.commands.changeItem);
  }

  draw(): void {
    const { items, mark, current, queue } = this.session;
    const known = this.session.scoreOf(current[0]);
    const score = known === undefined ? mark.fixed : known;
    if (!this.typedScore) this.score.value = score === null ? '' : String(rounded(score));
    if (!this.typedComment) this.comment.value = mark.comment;
    this.score.placeholder = known === undefined ? '…' : '';
    this.outOf.textContent = `of ${queue.points}`;
    redraw(this.remarks, ...this.aboutScore());
    redraw(this.items, ...items.map((item, place) => this.itemRow(item, place + 1)));
    redraw(this.direction, ...(items.length ? this.directionRow() : []));
  }

  private aboutScore(): (HTMLElement | false)[] {
    const { items, mark, current, queue } = this.session;
    const { auto } = current[0];
    return [
      mark.outdated && this.outdatedNotice(),
      auto !== null && remark(`The automatic score is ${rounded(auto)}.`),
      mark.fixed !== null &&
        items.length > 0 &&
        remark('This score stands until an item is applied or removed.'),
      !items.length &&
        queue.takes_comments &&
        remark('No rubric yet. Type a score and press Enter, or add an item.'),
    ];
  }

  private directionRow(): HTMLElement[] {
    const { points, state } = this.session.queue;
    const [now, other] = state.counts_down ? [points, 0] : [0, points];
    const swap = () => this.commands.changeDirection(!state.counts_down);
    return [
      element('span', { class: 'fm-quiet fm-grow' }, `Items count from ${now}.`),
      button(`Count from ${other}`, swap, { 'data-focus': 'direction' }),
    ];
  }

  private outdatedNotice(): HTMLElement {
    const [answer] = this.session.current;
    const [old, rescaled] = [answer.marked_for, this.session.rescaled(answer)];
    const why =
      old && rescaled !== null
        ? `This was marked ${old.score} of ${old.points}. Rescaled, that is ${rescaled}.`
        : 'The answer or its points have changed since it was given this mark.';
    const actions = buttonRow(
      keyed('Keep the mark', 'K', this.commands.keep),
      rescaled !== null && keyed('Rescale all such marks', 'R', this.commands.rescaleAll),
    );
    return element('div', { class: 'fm-notice fm-warning' }, element('p', {}, why), actions);
  }

  private itemRow(item: Item, number: number): HTMLElement {
    const html = this.session.queue.state.item_html[item.id];
    const box = element('input', { type: 'checkbox', 'data-focus': item.id });
    box.checked = this.session.mark.items.includes(item.id);
    box.addEventListener('change', () => this.commands.toggle(item));
    const label = element(
      'label',
      {},
      box,
      number < 10 && keyCap(String(number)),
      element('b', {}, signed(item.points)),
      html ? cleaned(html, 'span') : element('span', {}, item.text),
    );
    const names = { 'aria-label': `Edit item ${number}`, 'data-focus': `edit ${item.id}` };
    return element(
      'li',
      {},
      label,
      button('Edit', () => this.editItem(item), names),
    );
  }

  private watchScore(): void {
    const forget = () => {
      this.dropScore();
      leave(this.node);
    };
    const finish = () => {
      if (!this.saveScore()) return;
      leave(this.node);
      if (!this.session.waits(this.session.current[0])) this.commands.nextToMark();
    };
    this.score.addEventListener('input', () => {
      const [typing, score] = [(this.typedScore ??= this.commands.beginScore()), this.readScore()];
      score === undefined ? typing.drop() : typing.draft(score);
    });
    // A wrong score would show beside the next answer, as if that had it.
    this.score.addEventListener('blur', () => {
      if (this.saveScore()) return;
      const complaint = [...this.remarks.children];
      this.dropScore();
      this.remarks.append(...complaint);
    });
    onKey(this.score, { Enter: finish, Escape: forget });
  }

  /** Undefined if what is typed is no score. */
  private readScore(): number | null | undefined {
    if (!this.score.value.trim()) return null;
    const typed = parsePoints(this.score.value);
    return typed >= 0 && typed <= this.session.queue.points ? typed : undefined;
  }

  private saveScore(): boolean {
    const [typing, score] = [this.typedScore, this.readScore()];
    if (typing && score === undefined) {
      const { points } = this.session.queue;
      fill(this.remarks, problem(`${this.score.value} is not a score from 0 to ${points}.`));
      return false;
    }
    this.typedScore = null;
    typing?.enter(score ?? null);
    return true;
  }

  private dropScore(): void {
    const typing = this.typedScore;
    this.typedScore = null;
    typing?.drop();
  }

  private watchComment(): void {
    this.comment.addEventListener('input', () => {
      (this.typedComment ??= this.commands.beginComment()).draft(this.comment.value.trim());
    });
    this.comment.addEventListener('blur', () => {
      const typing = this.typedComment;
      this.typedComment = null;
      typing?.enter(this.comment.value.trim());
    });
    onKey(this.comment, { Enter: () => leave(this.node), Escape: () => leave(this.node) });
  }
}
