import { element, fill } from '../dom';
import { redraw } from '../keyboard';
import { answerDetails, answerHeading, briefPane, groupStrip } from './answer-pane';
import type { Queue, View } from './calls';
import { type Commands, commandsFor } from './commands';
import { cleaned } from './controls';
import { History } from './history';
import { MarkPane } from './mark-pane';
import type { Outbox } from './outbox';
import { RequestsPane } from './regrade-requests';
import { type Listener, Session } from './session';
import { ViewCache } from './view-cache';

const [SOON, LATER] = [8, 24]; // groups to have in hand, and to fetch when short of that

export interface Host extends Listener {
  /** What stops the answers from loading; nothing, once they do. */
  failed(error?: unknown): void;
}

/** Where one question is marked: its panes, and the keys. */
export class QuestionView {
  readonly node: HTMLElement;
  readonly session: Session;
  readonly commands: Commands;
  private readonly strip = element('nav', { class: 'fm-buttons fm-strip', 'aria-label': 'Groups' });
  private readonly answer = element('section', {
    class: 'fm-panel fm-work',
    'aria-label': 'Answer',
  });
  private readonly heading = element('div');
  private readonly written = element('div');
  private readonly details = element('div', { class: 'fm-details' });
  private readonly brief = element('section', { class: 'fm-brief', 'aria-label': 'Question' });
  private readonly marks: MarkPane;
  private readonly requests: RequestsPane;
  private readonly history: History;
  private cache: ViewCache;
  private view: View | undefined;

  constructor(
    queue: Queue,
    outbox: Outbox,
    private readonly host: Host,
  ) {
    this.session = new Session(queue, outbox, host);
    this.commands = commandsFor(
      this.session,
      () => !!this.view,
      () => host.changed(),
    );
    this.marks = new MarkPane(this.session, this.commands);
    this.cache = this.emptyCache();
    this.requests = new RequestsPane(this.session, this.commands);
    this.history = new History(this.session);
    this.answer.append(this.heading, this.written, this.requests.node, this.details);
    this.marks.node.append(this.history.node);
    const panes = [this.strip, this.answer, this.marks.node, this.brief];
    this.node = element('div', { class: 'fm-bench' }, ...panes);
  }

  renew(queue: Queue): void {
    this.session.renew(queue);
    this.cache = this.emptyCache();
  }

  draw(): void {
    const { session, commands, view: earlier } = this;
    const view = (this.view = this.cache.get(session.wanted(session.current)));
    this.answer.setAttribute('aria-busy', String(!view));
    redraw(this.strip, ...groupStrip(session, commands));
    fill(this.heading, answerHeading(session));
    // Drawing the same answer again would reload its figures.
    if (view?.answer !== earlier?.answer) {
      fill(this.written, !!view && element('div', { class: 'fm-written' }, cleaned(view.answer)));
    }
    redraw(this.details, ...answerDetails(session, view, commands));
    if (view && (view.prompt !== earlier?.prompt || view.model !== earlier.model)) {
      fill(this.brief, ...briefPane(view));
    }
    this.marks.draw();
    this.requests.draw();
    void this.history.draw();
    this.prefetch();
  }

  prefetch(): void {
    const { session } = this;
    const around = (reach: number) => {
      const { batches, place, current } = session;
      const near = batches.slice(Math.max(place - reach / 2, 0), place + reach);
      return [current, ...near, ...session.waitingAhead(reach)].map((b) => session.wanted(b));
    };
    this.cache.prefetch(around(SOON), () => around(LATER));
  }

  /** A key that is held down may move, and never marks. */
  press(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    if (/^[\d.,]$/.test(key) && !this.session.items.length) return this.marks.typeScore();
    const action = this.moves()[key] ?? (event.repeat ? undefined : this.changes()[key]);
    if (!action) return;
    event.preventDefault();
    action();
  }

  private moves(): Record<string, () => void> {
    const { next, previous, nextToMark, moveTo } = this.commands;
    return {
      n: next,
      arrowright: next,
      p: previous,
      arrowleft: previous,
      enter: nextToMark,
      home: () => moveTo(0),
      end: () => moveTo(Infinity),
    };
  }

  private changes(): Record<string, () => void> {
    const { full, none, same, keep, rescaleAll, undo, toggle } = this.commands;
    const digits = this.session.items.map((item, place) => [place + 1, () => toggle(item)]);
    return {
      ...Object.fromEntries(digits),
      ...{ f: full, z: none, 0: none, s: same, k: keep, r: rescaleAll, u: undo },
      t: () => this.marks.typeScore(),
      c: () => this.marks.typeComment(),
      a: () => this.marks.editItem(null),
    };
  }

  private emptyCache(): ViewCache {
    return new ViewCache(this.session.queue.question, (error) => {
      this.host.failed(error);
      if (!error) this.host.changed();
    });
  }
}
