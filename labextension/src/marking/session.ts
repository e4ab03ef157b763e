import { call } from '../api';
import { Batches } from './batches';
import type { Answer, Item, Marking, Queue, Regrade, State } from './calls';
import type { Change, Outbox } from './outbox';

export interface Listener {
  changed(): void;
  tell(news: string): void;
}

function same(one: Marking, other: Marking): boolean {
  return !Object.keys(changedFields(one, other)).length;
}

function changedFields(before: Marking, after: Marking): Partial<Marking> {
  const isChanged = ([key, value]: [string, unknown]) =>
    JSON.stringify(value) !== JSON.stringify(before[key as keyof Marking]);
  return Object.fromEntries(Object.entries(after).filter(isChanged));
}

/** One marker's work on one question. A change shows at once, and is saved behind it. */
export class Session extends Batches {
  private readonly undos: (() => void)[] = [];
  private edits = 0;
  /** Items that someone else applied or removed while this marker looked at the answer. */
  private surprises = { handle: '', items: new Set<string>() };

  constructor(
    queue: Queue,
    private readonly outbox: Outbox,
    private readonly listener: Listener,
  ) {
    super(queue);
  }

  change(after: Marking, answers: Answer[] = this.current, before = this.mark): void {
    if (same(before, after)) return;
    this.undos.push(() => {
      this.sendMarks(answers, after, before);
      this.show(answers);
    });
    this.sendMarks(answers, before, after);
  }

  changeItem(before: Item | null, after: Item): void {
    this.undos.push(() => this.sendItem(after, before ?? { ...after, deleted: true }));
    this.sendItem(before, after);
  }

  /** Applies or removes an item, unless someone else has just done what the marker meant to. */
  toggle({ id }: Item): void {
    const { handle, items } = this.surprises;
    if (handle === this.current[0].handle && items.delete(id)) {
      return this.listener.tell('Someone else had just done that. Do it again to reverse it.');
    }
    const held = this.mark.items;
    const toggled = held.includes(id) ? held.filter((other) => other !== id) : [...held, id];
    this.change({ ...this.mark, items: toggled.sort(), fixed: null, outdated: false });
  }

  /** Holds what is being typed, in case the page goes before it is entered. */
  draft(change?: { after: Marking; answers: Answer[]; before: Marking }): void {
    this.outbox.setDraft(
      change ? this.marksChange(change.answers, change.before, change.after) : null,
    );
  }

  changeDirection(counts_down: boolean): void {
    const send = (counts_down: boolean) => {
      this.queue.state.counts_down = counts_down;
      this.send({
        path: 'marking/direction',
        request: { question: this.queue.question, counts_down },
      });
    };
    this.undos.push(() => send(!counts_down));
    send(counts_down);
  }

  reply({ handle }: Answer, request: Regrade, text: string): void {
    const { question } = this.queue;
    Object.assign(request, { reply: text, replied: new Date().toISOString() });
    const reply = { question, handle, number: request.number, text };
    this.send({ path: 'marking/reply', request: reply, typed: text });
  }

  undo(): void {
    this.undos.pop()?.();
  }

  /** Takes in other markers' work. False if the answers themselves have changed. */
  async catchUp(): Promise<boolean> {
    const { edits, queue } = this;
    const state = await call('marking/state', {
      question: queue.question,
      stamp: queue.state.stamp,
    });
    if (!state || edits !== this.edits || queue !== this.queue) return true;
    if (state.work !== queue.state.work) return false;
    this.adopt(state);
    return true;
  }

  /** The same question, read again. The marker may have gone on marking in the meantime. */
  renew(queue: Queue): void {
    const known = new Map(this.queue.answers.map((answer) => [answer.handle, answer.version]));
    const isSame = ({ handle, version }: Answer) => known.get(handle) === version;
    for (const answer of queue.answers.filter(isSame)) {
      queue.state.marks[answer.handle] = this.markOf(answer);
      queue.state.scores[answer.handle] = this.queue.state.scores[answer.handle]!;
    }
    const unchanged = new Set(queue.answers.filter(isSame).map((answer) => answer.handle));
    const left = this.current.filter((answer) => unchanged.has(answer.handle));
    if (left.length < this.current.length) {
      this.listener.tell(
        'An answer that you were looking at was handed in again, or has new points.',
      );
    }
    this.queue = { ...queue, state: { ...queue.state, stamp: '' } };
    this.show(left.length ? left : this.current);
  }

  private adopt(state: State): void {
    const [seen] = this.current;
    const mine = this.markOf(seen);
    const isExpected = !this.queue.state.stamp;
    this.queue.state = state;
    if (!isExpected && !same(mine, this.markOf(seen))) {
      this.listener.tell('Someone else has just changed the mark that you are looking at.');
    }
    const now = this.markOf(seen).items;
    if (this.surprises.handle !== seen.handle)
      this.surprises = { handle: seen.handle, items: new Set() };
    for (const id of [...mine.items, ...now]) {
      if (mine.items.includes(id) !== now.includes(id) && !this.surprises.items.delete(id)) {
        this.surprises.items.add(id);
      }
    }
    this.show(this.current);
    this.listener.changed();
  }

  private marksChange(answers: Answer[], before: Marking, after: Marking): Change {
    const versions = Object.fromEntries(answers.map(({ handle, version }) => [handle, version]));
    const request = { question: this.queue.question, versions, before, after };
    const typed = after.comment === before.comment ? '' : after.comment;
    return { path: 'marking/mark', request, typed };
  }

  private sendMarks(answers: Answer[], before: Marking, after: Marking): void {
    const { marks, scores } = this.queue.state;
    const isRescored = after.fixed !== before.fixed || after.items.join() !== before.items.join();
    for (const { handle } of answers) {
      marks[handle] = { ...marks[handle]!, ...changedFields(before, after) };
      if (isRescored) delete scores[handle];
    }
    this.send(this.marksChange(answers, before, after));
  }

  private sendItem(before: Item | null, after: Item): void {
    const { question, state } = this.queue;
    const place = state.items.findIndex((item) => item.id === after.id);
    state.items[place < 0 ? state.items.length : place] = after;
    if (after.text !== before?.text) delete state.item_html[after.id];
    this.send({ path: 'marking/item', request: { question, before, after }, typed: after.text });
  }

  private send(change: Change): void {
    this.edits += 1;
    this.queue.state.stamp = '';
    this.outbox.add(change);
    this.show(this.current);
  }
}
