import { showErrorMessage } from '@jupyterlab/apputils';
import { PathExt } from '@jupyterlab/coreutils';

import { type Assignment, call } from '../api';
import { badge, button, element, link, PRIMARY, quiet } from '../dom';
import { fromNow, localTime, shortScore } from '../wording';
import { showRegrades } from './regrades';
import { showReceipt } from './submitting';
import { earlyLook } from './verdict';

export interface Actions {
  open(path: string): void;
  read(assignment: Assignment, feedback: string): void;
  fetch(assignment: Assignment): void;
  submit(assignment: Assignment): void;
}

export const TITLES = ['Assignment', 'Due', 'Status', 'Score', 'Actions'];

export function row(assignment: Assignment, actions: Actions): HTMLElement[] {
  return [
    title(assignment, actions),
    due(assignment),
    status(assignment),
    score(assignment, actions),
    buttons(assignment, actions),
  ];
}

function title({ name, notebooks, has_update, rules }: Assignment, actions: Actions): HTMLElement {
  const links = notebooks.map((path) => link(PathExt.basename(path), () => actions.open(path)));
  const news = has_update ? [badge('Newer edition', 'fm-warning')] : [];
  return stack(element('strong', {}, name), ...links, ...news, ...rules.map(quiet));
}

function due({ due, is_due_sure, closes }: Assignment): HTMLElement {
  const doubt = is_due_sure ? [] : [quiet('without any extension that you were given')];
  const lines = due ? [localTime(due), quiet(fromNow(due)), ...doubt] : [quiet('No due date')];
  return stack(...lines, ...(closes ? [quiet(`closes ${localTime(closes)}`)] : []));
}

function status(assignment: Assignment): HTMLElement {
  const { notebooks, submitted, due, verdict, receipt, is_open, opens } = assignment;
  if (!is_open && opens) return stack(badge('Not open', ''), quiet(`opens ${localTime(opens)}`));
  const last = submitted.at(-1);
  const overdue = due !== null && (last ? Date.parse(last) : Date.now()) > Date.parse(due);
  if (!last) {
    const isInHand = assignment.is_timed || notebooks.length > 0;
    return badge(isInHand ? 'Not submitted' : 'Not fetched', overdue ? 'fm-wrong' : '');
  }
  const times = submitted.length > 1 ? ` ${submitted.length} times` : '';
  const words = `Submitted${times}${overdue ? ', after the due date' : ''}`;
  const faults = [
    ...(verdict?.failing.length ? [`Fails ${verdict.failing.join(', ')}`] : []),
    ...(verdict?.unreadable ?? []),
  ].map((text) => element('span', {}, text));
  return stack(
    badge(words, overdue ? 'fm-warning' : 'fm-right'),
    quiet(localTime(last)),
    ...faults,
    ...(receipt ? [link('Receipt', () => void showReceipt(receipt))] : []),
  );
}

function score(assignment: Assignment, actions: Actions): HTMLElement {
  const { score, feedback, submitted } = assignment;
  const pages = feedback.map((path) => {
    const label = feedback.length > 1 ? `Feedback: ${PathExt.basename(path, '.html')}` : 'Feedback';
    return link(label, () => actions.read(assignment, path));
  });
  if (!score) return pages.length ? stack(...pages) : quiet('Not returned');
  if (score.score === null) return stack('Not graded', ...pages);
  const points = element('strong', {}, [score.score, score.max_score].map(shortScore).join(' / '));
  const unmarked = score.status === 'needs_marking' ? [quiet('still being marked')] : [];
  const earned = score.submitted;
  const isEarlier = earned && Date.parse(earned) < Date.parse(submitted.at(-1) ?? '');
  const which = isEarlier ? [quiet(`for your earlier work of ${localTime(earned)}`)] : [];
  return stack(points, ...unmarked, ...which, ...pages);
}

function buttons(assignment: Assignment, actions: Actions): HTMLElement {
  const { name, notebooks, submitted, has_update, verdict, is_open } = assignment;
  if (!is_open) return stack();
  const action = (label: string, run: (assignment: Assignment) => void, look = {}) =>
    button(label, () => run(assignment), { 'aria-label': `${label} ${name}`, ...look });
  const again = { title: 'Brings missing and corrected files. Your own work is kept.' };
  const work = notebooks.length
    ? [
        action('Submit', actions.submit, submitted.length || has_update ? {} : PRIMARY),
        action('Update', actions.fetch, has_update ? { ...again, ...PRIMARY } : again),
      ]
    : [action('Fetch', actions.fetch, PRIMARY)];
  const quiz = submitted.length ? [] : [action('Take the quiz', openCoursePage, PRIMARY)];
  const offered = assignment.is_timed ? quiz : work;
  if (verdict?.hidden || verdict?.looks_left) offered.push(action('Early look', earlyLook));
  if (assignment.takes_regrades) offered.push(action('Regrade', showRegrades));
  return element('div', { class: 'fm-buttons', 'data-assignment': name }, ...offered);
}

/** A timed quiz is given only on the course server's own page. */
function openCoursePage({ name }: Assignment): void {
  call('assignments/page', {}).then(
    ({ address }) => window.open(address, '_blank', 'noopener'),
    (error) => showErrorMessage(`${name} is a timed quiz`, error),
  );
}

const stack = (...lines: (Node | string)[]) => element('div', { class: 'fm-stack' }, ...lines);
