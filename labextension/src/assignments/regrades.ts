import { Dialog } from '@jupyterlab/apputils';

import { type Assignment, call, type MarkToQuery } from '../api';
import { dialogBody } from '../dialogs';
import { asTyped, button, buttonRow, element, fill, PRIMARY, problem } from '../dom';
import { keepTyping } from '../tab-storage';
import { localTime } from '../wording';

/** Shows a student's requests and the replies, and lets them ask about one exercise. */
export async function showRegrades({ name }: Assignment): Promise<void> {
  const node = element('div', { class: 'fm-regrades' });
  const show = (marks: MarkToQuery[]) =>
    fill(node, ...marks.flatMap(thread), form(name, marks, show));
  await call('regrades/list', { name }).then(show, (error) => fill(node, problem(error)));
  const buttons = [Dialog.cancelButton({ label: 'Close' })];
  await new FormDialog({ title: `Regrades of ${name}`, body: dialogBody(node), buttons }).launch();
}

/** Lets Enter press the form's own button, where JupyterLab would close the dialog. */
class FormDialog extends Dialog<unknown> {
  override handleEvent(event: Event): void {
    const isInForm = (event.target as Element).closest('.fm-fields');
    if (!(isInForm && (event as KeyboardEvent).key === 'Enter')) super.handleEvent(event);
  }
}

function thread({ exercise, requests }: MarkToQuery): HTMLElement[] {
  return requests.map(({ asked, reason, replied, reply, score_before, score_after }) => {
    const outcome =
      score_after === score_before
        ? `stays ${score_after}`
        : `goes from ${score_before} to ${score_after}`;
    return element(
      'div',
      { class: `fm-notice ${replied ? 'fm-right' : ''}` },
      element('strong', {}, `${exercise}, asked ${localTime(asked)}`),
      asTyped(reason),
      element('strong', {}, replied ? `Reply: the mark ${outcome}` : 'No reply yet'),
      asTyped(reply),
    );
  });
}

function form(
  name: string,
  marks: MarkToQuery[],
  sent: (marks: MarkToQuery[]) => void,
): HTMLElement {
  const open = marks.filter((mark) => !mark.why_not);
  if (!open.length) return element('p', {}, marks[0]?.why_not ?? 'No mark is returned yet.');
  const options = open.map((m) => new Option(`${m.exercise}: ${m.score} of ${m.max_score}`));
  const exercise = element('select', { class: 'fm-field' }, ...options);
  const reason = element('textarea', { class: 'fm-field', rows: '4', maxlength: '5000' });
  const [until, error] = [element('span', { class: 'fm-quiet' }), element('div')];
  const forget = keepTyping(reason, `regrade ${name}`);
  const chosen = () => open[exercise.selectedIndex]!;
  exercise.onchange = () => fill(until, `You can ask until ${localTime(chosen().until)}.`);
  exercise.dispatchEvent(new Event('change'));
  const send = async () => {
    try {
      const now = await call('regrades/ask', {
        name,
        exercise: chosen().exercise,
        reason: reason.value,
      });
      forget();
      sent(now);
    } catch (refusal) {
      fill(error, problem(refusal));
    }
  };
  return element(
    'div',
    { class: 'fm-fields' },
    element('label', {}, 'Exercise', exercise),
    element('label', {}, 'Why should it be looked at again? The mark can go up or down.', reason),
    error,
    buttonRow(
      button('Ask', () => void send(), PRIMARY),
      until,
    ),
  );
}
