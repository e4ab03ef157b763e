/** What an assignment's buttons do. Each resolves to anything that it has to tell. */

import { Dialog, MainAreaWidget, showDialog } from '@jupyterlab/apputils';

import { call } from '../api';
import { addBanner } from '../banner';
import { dialogBody } from '../dialogs';
import { element } from '../dom';
import { openHtml } from '../html-tab';
import { courseIcon } from '../icons';
import { type Workspace, saveAll } from '../open-documents';
import { counted } from '../wording';
import type { AssignmentState } from './calls';

async function confirm(title: string, label: string, ...body: (HTMLElement | string)[]) {
  const buttons = [Dialog.cancelButton(), Dialog.okButton({ label })];
  const form = dialogBody(element('div', { class: 'fm-fields' }, ...body));
  return (await showDialog({ title, body: form, buttons })).button.accept;
}

export async function release(workspace: Workspace, { name, due }: AssignmentState, zone: string) {
  const field = element('input', {
    class: 'fm-field',
    value: due,
    placeholder: '2027-03-14 23:59',
  });
  const label = element('label', {}, `Due date, in ${zone}`, field);
  const words = 'It is proved first. If that succeeds, students can fetch it at once.';
  if (!(await confirm(`Release ${name}?`, 'Release', words, label))) return;
  await saveAll(workspace, '');
  const request = {
    name,
    due: field.value === due ? '' : field.value,
    decisions: {} as Record<string, string>,
  };
  const questions = await call('course/release', request);
  for (const question of questions) {
    const decision = await decide(question);
    if (!decision) return `${name} was not released. Nothing has changed.`;
    request.decisions[question] = decision;
  }
  if (questions.length) await call('course/release', request);
  return undefined;
}

async function decide(question: string): Promise<string | undefined> {
  const { button } = await showDialog({
    title: `Is ${question} corrected, or a new question?`,
    body: dialogBody(
      element('p', {}, 'Its key has changed, and so has its text or the text above it.'),
      element('p', {}, 'After a correction, earlier answers are graded by the new key.'),
      element('p', {}, 'If it is a new question, they keep the key that they had.'),
    ),
    buttons: [
      Dialog.cancelButton(),
      Dialog.okButton({ label: 'Correction', actions: ['correction'] }),
      Dialog.okButton({ label: 'New question', actions: ['new'] }),
    ],
    defaultButton: 0,
  });
  return button.actions[0];
}

export async function returnFeedback({ name, graded, to_grade, to_mark }: AssignmentState) {
  const words = [
    `Each graded student (${graded}) gets their score and feedback.`,
    to_mark && `${to_mark} of them will read that answers are still to be marked.`,
    to_grade && `The latest work of ${counted(to_grade, 'student')} is not graded, and gets none.`,
  ].filter(Boolean);
  if (!(await confirm(`Return feedback on ${name}?`, 'Return', words.join(' ')))) return;
  const held = await call('course/feedback', { name, anyway: false });
  if (!held) return;
  const { button } = await showDialog({
    title: `The feedback on ${name} is held`,
    body: dialogBody(element('p', {}, `It can give answers away. ${held}`)),
    buttons: [Dialog.cancelButton({ label: 'Wait' }), Dialog.warnButton({ label: 'Send anyway' })],
    defaultButton: 0,
  });
  if (button.accept) await call('course/feedback', { name, anyway: true });
}

export async function report({ app }: Workspace, name: string) {
  const { path, warnings } = await call('course/report', { name });
  openHtml(app, { key: path, label: `Report on ${name}`, icon: courseIcon, path: () => path });
  return warnings.join(' ');
}

/** Opens a new preview. The last one is closed with its kernels, as its folder is replaced. */
export async function preview(workspace: Workspace, name: string) {
  await saveAll(workspace, '');
  const { sessions } = workspace.app.serviceManager;
  for (const path of await call('course/preview', { name })) {
    workspace.documents.findWidget(path, null)?.dispose();
    await sessions.stopIfNeeded(path);
    const panel = workspace.documents.openOrReveal(path);
    const words = `A preview of ${name}. Edit its source: what you change here is not kept.`;
    if (panel instanceof MainAreaWidget) addBanner(panel, words);
  }
}

export async function exportGrades(name: string | null, final = false) {
  const forms = { csv: 'CSV', xlsx: 'Excel', json: 'JSON' };
  const options = Object.entries(forms).map(([suffix, label]) => new Option(label, suffix));
  const form = element('select', { class: 'fm-field' }, ...options);
  const title = final
    ? 'Export the final grades'
    : `Export the grades of ${name ?? 'every assignment'}`;
  if (!(await confirm(title, 'Download', element('label', {}, 'Format', form)))) return;
  const { data, notice } = await call('course/export', { name, form: form.value, final });
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))]));
  element('a', {
    href,
    download: `${name ?? (final ? 'final' : 'course')}-grades.${form.value}`,
  }).click();
  window.setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return notice;
}
