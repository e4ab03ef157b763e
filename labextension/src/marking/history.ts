import { call } from '../api';
import { asTyped, element, fill, problem, quiet } from '../dom';
import { localTime } from '../wording';
import type { MarkEvent } from './calls';
import type { Session } from './session';

/** Who changed the mark that is shown, and when. It is fetched only while it is open. */
export class History {
  private readonly summary = element('summary');
  private readonly list = element('ol');
  readonly node = element('details', { class: 'fm-history' }, this.summary, this.list);
  private shown = '';

  constructor(private readonly session: Session) {
    this.node.addEventListener('toggle', () => void this.draw());
  }

  async draw(): Promise<void> {
    const { current, queue } = this.session;
    const [{ handle }] = current;
    const shown = `${handle} ${queue.state.stamp}`;
    this.summary.textContent = `History of ${current.length > 1 ? "the first answer's" : 'this'} mark`;
    if (!this.node.open || shown === this.shown) return;
    this.shown = shown;
    const lines = await call('marking/history', { question: queue.question, handle }).then(
      (events) =>
        events.length ? events.map(historyLine) : [element('li', {}, 'Nobody has changed it.')],
      (error) => [element('li', {}, problem(error))],
    );
    if (shown === this.shown) fill(this.list, ...lines);
  }
}

export function historyLine({ score, extra, comment, by, when, how }: MarkEvent): HTMLElement {
  const mark = `${score ?? 'No manual score'}${extra ? ` and ${extra} extra` : ''}`;
  const time = when ? `, ${by ? '' : 'before '}${localTime(when)}` : '';
  return element(
    'li',
    {},
    element('b', {}, mark),
    quiet(` by ${by ?? 'someone'}, ${how}${time}`),
    asTyped(comment),
  );
}
