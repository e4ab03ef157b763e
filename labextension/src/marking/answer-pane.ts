/** The answers being marked, how they differ, and the way to the others. */

import { button, buttonRow, element, quiet, remark } from '../dom';
import { counted } from '../wording';
import { type Batch, wordingsOf } from './batches';
import type { Answer, Piece, View } from './calls';
import type { Commands } from './commands';
import { address, cleaned, hasCourseFiles, keyed } from './controls';
import { rounded } from './points';
import type { Session } from './session';

const TAGS = { same: 'span', added: 'ins', dropped: 'del' } as const;
const NEIGHBOURS = 9;

export function answerHeading({ current, place, batches }: Session): HTMLElement {
  const wordings = wordingsOf(current);
  const kind = current.length > 1 && wordings.length === 1 ? 'identical answer' : 'answer';
  const spread = wordings.length > 1 ? ` in ${wordings.length} wordings` : '';
  const where = `Group ${place + 1} of ${batches.length}`;
  return element(
    'div',
    { class: 'fm-buttons', role: 'status' },
    element('h2', { class: 'fm-grow' }, counted(current.length, kind) + spread),
    quiet(where),
  );
}

/** What follows the answer: other wordings, a similar answer, and the ways to split the group. */
export function answerDetails(
  session: Session,
  view: View | undefined,
  commands: Commands,
): Node[] {
  if (!view) return [remark('Loading…')];
  const wordings = wordingsOf(session.current);
  const earlier = !!view.earlier && session.mark.outdated;
  return [
    ...(earlier
      ? [aside('The earlier answer, which was marked', null, cleaned(view.earlier))]
      : []),
    ...view.differences.map((pieces, n) => otherWording(pieces, wordings[n + 1]!, commands)),
    ...resemblance(session, view, commands),
    footer(session, wordings[0]!, commands),
  ];
}

function otherWording(pieces: Piece[], answers: Batch, commands: Commands): HTMLElement {
  const title = `Also worded like this (${answers.length})`;
  const takeOut = button('Take out', () => commands.takeOut(answers));
  return aside(title, takeOut, differing(pieces));
}

function resemblance(session: Session, view: View, commands: Commands): HTMLElement[] {
  const relative = session.relative(session.current);
  if (!relative || !view.from_like.length) return [];
  if (session.waits(relative)) {
    return [
      aside('Changes from a similar answer, not yet marked', null, differing(view.from_like)),
    ];
  }
  const title = `Changes from a similar answer that got ${shownScore(session, relative)}`;
  return [aside(title, keyed('Same mark', 'S', commands.same), differing(view.from_like))];
}

function aside(title: string, action: HTMLElement | null, body: HTMLElement): HTMLElement {
  const label = element('h3', { class: 'fm-grow' }, title);
  const head = buttonRow(label, action);
  return element('div', { class: 'fm-wording' }, head, body);
}

function differing(pieces: Piece[]): HTMLElement {
  if (pieces.every((piece) => piece.kind === 'same')) {
    return remark('The words are the same.');
  }
  const spans = pieces.flatMap(({ kind, text }) => [
    /^\s/.test(text) && ' ',
    element(TAGS[kind], {}, text.trimStart()),
  ]);
  return element('p', { class: 'fm-differences' }, ...spans);
}

function footer({ current, mark }: Session, shown: Batch, commands: Commands): HTMLElement {
  const isMixed = shown.length < current.length;
  return buttonRow(
    isMixed && button('Take out the first wording', () => commands.takeOut(shown)),
    current.length > 1 && button('Take one out', () => commands.takeOut([current[0]])),
    !!mark.apart && button('Put back in its group', commands.putBack),
    current.length === 1 && hasCourseFiles() && notebookLink(current[0]),
  );
}

function notebookLink({ handle }: Answer): HTMLElement {
  const href = address('formgrader/submissions', handle);
  return element('a', { href, target: '_blank' }, 'The whole notebook, in the formgrader');
}

/** The groups around this one, each with its size and score. */
export function groupStrip(session: Session, commands: Commands): Node[] {
  const { batches, place } = session;
  const first = Math.max(0, Math.min(place - (NEIGHBOURS >> 1), batches.length - NEIGHBOURS));
  const chips = batches.slice(first, first + NEIGHBOURS).map((batch, offset) => {
    const [waits, number] = [session.waits(batch[0]), first + offset];
    const points = session.scoreOf(batch[0]);
    const need = session.lacksMark(batch[0]) ? 'to mark' : 'request';
    const score = waits ? need : points == null ? '…' : counted(rounded(points), 'pt');
    const chip = button(score, () => commands.moveTo(number), {
      class: `fm-button fm-chip ${waits || points == null ? '' : tone(points, session.queue.points)}`,
      'aria-current': String(number === place),
      'aria-label': `Group ${number + 1}: ${counted(batch.length, 'answer')}, ${score}`,
      'data-focus': `group ${number}`,
    });
    chip.prepend(element('b', {}, `×${batch.length}`));
    return chip;
  });
  return [keyed('Previous', 'P', commands.previous), ...chips, keyed('Next', 'N', commands.next)];
}

function shownScore(session: Session, answer: Answer): string {
  const score = session.scoreOf(answer);
  return score == null ? '…' : String(rounded(score));
}

function tone(score: number, points: number): string {
  if (rounded(score) >= points) return 'fm-right';
  return score > 0 ? 'fm-warning' : 'fm-wrong';
}

export function briefPane(view: View): Node[] {
  const model = view.model ? [element('h2', {}, 'Model answer'), cleaned(view.model)] : [];
  const prompt = view.prompt ? [element('h2', {}, 'Question'), cleaned(view.prompt)] : [];
  return [...prompt, ...model];
}
