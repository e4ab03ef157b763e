import { asTyped, button, buttonRow, element, fill, PRIMARY, problem, quiet, remark } from '../dom';
import { leave } from '../keyboard';
import { keepTyping } from '../tab-storage';
import { localTime } from '../wording';
import type { Answer, Regrade } from './calls';
import type { Commands } from './commands';
import type { Session } from './session';

/** An answer's regrade requests, and the reply to one that waits. */
export class RequestsPane {
  readonly node = element('div', { class: 'fm-requests' });
  private shown = '';

  constructor(
    private readonly session: Session,
    private readonly commands: Commands,
  ) {}

  draw(): void {
    const [answer] = this.session.current;
    const requests = this.session.requestsOf(answer);
    const shown = JSON.stringify([answer.handle, requests]);
    if (shown === this.shown) return; // drawing again would take the focus from the reply
    this.shown = shown;
    fill(this.node, ...requests.map((request) => this.request(answer, request)));
  }

  private request(answer: Answer, request: Regrade): HTMLElement {
    const { asked, score_before, reason, replied, replied_by, reply } = request;
    return element(
      'div',
      { class: `fm-notice ${replied ? '' : 'fm-warning'}` },
      element('h3', {}, 'Regrade request'),
      remark(`Asked ${localTime(asked)}, about a mark of ${score_before}`),
      asTyped(reason),
      ...(replied
        ? [remark(`${replied_by || 'You'} replied ${localTime(replied)}`), asTyped(reply)]
        : this.replyForm(answer, request.number)),
    );
  }

  private replyForm(answer: Answer, number: number): HTMLElement[] {
    const { session } = this;
    const text = element('textarea', { class: 'fm-field', rows: '3', maxlength: '5000' });
    const error = element('div');
    const forget = keepTyping(
      text,
      JSON.stringify([session.queue.question, answer.handle, number]),
    );
    const send = () => {
      if (!text.value.trim()) return fill(error, problem('Write the student a reply.'));
      if (session.lacksMark(answer)) return fill(error, problem('Give the answer a mark first.'));
      forget();
      leave(this.node);
      const request = session.requestsOf(answer).find((one) => one.number === number)!;
      this.commands.reply(answer, request, text.value.trim());
    };
    const hint = quiet('Change the mark first, if it should change.');
    return [
      element('label', {}, 'Reply', text),
      error,
      buttonRow(button('Send reply', send, PRIMARY), hint),
    ];
  }
}
