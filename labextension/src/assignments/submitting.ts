import { Dialog, showDialog, showErrorMessage } from '@jupyterlab/apputils';

import { type Assignment, call, type Receipt, type Review } from '../api';
import { dialogBody, inform } from '../dialogs';
import { element, messageOf, warning } from '../dom';
import { type Workspace, saveAll } from '../open-documents';
import { localTime } from '../wording';
import { named, refresh, state } from './state';
import { visibleVerdict } from './verdict';

const LATE =
  'The deadline has passed, and you handed this in on time. Submitting again may replace that ' +
  'with late work, which can cost marks.';

/** No receipt came, and there is no telling yet whether the work did. */
class Unconfirmed extends Error {
  constructor(reason: string) {
    super(`${reason} Once the connection is back, Assignments shows whether your work arrived.`);
  }
}

const underWay = new Set<string>();

/** Saves, asks about anything amiss, hands in, and shows the receipt. */
export async function submit(workspace: Workspace, { name, folder }: Assignment): Promise<void> {
  if (underWay.has(name)) return;
  underWay.add(name);
  try {
    await saveAll(workspace, folder);
    const [review] = await Promise.all([call('assignments/review', { name }), refresh()]);
    if (!(await confirmed(name, review))) return;
    await showReceipt(await handIn(name, review.replaces_on_time));
  } catch (error) {
    const outcome = error instanceof Unconfirmed ? 'may not have arrived' : 'was not submitted';
    await showErrorMessage(`${name} ${outcome}`, messageOf(error));
  } finally {
    underWay.delete(name);
  }
}

/** Returns the receipt, even if the reply that held it was lost. */
async function handIn(name: string, replace_on_time: boolean): Promise<Receipt> {
  const attempts = () => (state.problem ? undefined : named(name)?.submitted.length);
  const before = attempts();
  try {
    const receipt = await call('assignments/submit', { name, replace_on_time });
    void refresh();
    return receipt;
  } catch (error) {
    await refresh();
    const [after, receipt] = [attempts(), named(name)?.receipt];
    if (before === undefined || after === undefined) throw new Unconfirmed(messageOf(error));
    if (after > before && receipt) return receipt;
    throw error;
  }
}

async function confirmed(name: string, review: Review): Promise<boolean> {
  const amiss = [
    ...(review.replaces_on_time ? [LATE] : []).concat(review.warnings).map(warning),
    ...listed('Not answered:', review.unanswered),
    ...listed("Unfinished, or can't be read:", review.unfinished),
  ];
  if (amiss.length === 0) return true;
  const { button } = await showDialog({
    title: `Submit ${name} as it is?`,
    body: dialogBody(...amiss, element('p', {}, 'You can submit again later.')),
    buttons: [
      Dialog.cancelButton({ label: 'Keep working' }),
      Dialog.okButton({ label: 'Submit anyway' }),
    ],
    defaultButton: 0,
  });
  return button.accept;
}

function listed(title: string, names: string[]): HTMLElement[] {
  if (names.length === 0) return [];
  const items = names.map((name) => element('li', {}, element('code', {}, name)));
  return [element('p', {}, title), element('ul', {}, ...items)];
}

export async function showReceipt(receipt: Receipt): Promise<void> {
  const facts = [
    ['Student', receipt.student],
    ['Received', localTime(receipt.submitted, { second: '2-digit' })],
    ['Due', receipt.due && localTime(receipt.due)],
    ['Not answered', receipt.unanswered.join(', ')],
    ...Object.entries(receipt.notebooks).map(([file, hash]) => [
      file,
      `SHA-256 ${hash.slice(0, 16)}`,
    ]),
  ].flatMap(([term = '', value]) =>
    value ? [element('dt', {}, term), element('dd', {}, value)] : [],
  );
  const late = receipt.late ? ['This is after the due date, unless you have an extension.'] : [];
  const notices = [...late, ...receipt.warnings].map(warning);
  const { assignment } = receipt;
  const list = element('dl', {}, ...facts);
  await inform(`Submitted ${assignment}`, list, ...notices, visibleVerdict(assignment));
}
