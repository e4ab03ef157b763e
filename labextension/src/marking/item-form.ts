import { UUID } from '@lumino/coreutils';

import { button, buttonRow, element, fill, PRIMARY, problem } from '../dom';
import { leave, onKey } from '../keyboard';
import { keepTyping } from '../tab-storage';
import type { Item, Question } from './calls';
import { parsePoints } from './points';

/** Adds a rubric item, or edits or deletes one. It opens in `host`, and empties it when done. */
export function openItemForm(
  host: HTMLElement,
  question: Question,
  item: Item | null,
  save: (before: Item | null, after: Item) => void,
): void {
  const points = element('input', { class: 'fm-field', inputmode: 'decimal' });
  const text = element('textarea', { class: 'fm-field', rows: '3', maxlength: '1000' });
  const error = element('div');
  [points.value, text.value] = [String(item?.points ?? ''), item?.text ?? ''];
  const name = JSON.stringify([question, item?.id]);
  const kept = [keepTyping(points, `points ${name}`), keepTyping(text, `text ${name}`)];
  const close = (after?: Item) => {
    for (const forget of kept) forget();
    leave(host);
    fill(host);
    if (after) save(item, after);
  };
  const submit = () => {
    const given = {
      points: parsePoints(points.value),
      text: text.value.trim().replace(/\s+/g, ' '),
    };
    if (Number.isNaN(given.points))
      return ask(points, 'Give the points as a number, such as -0.5.');
    if (!given.text) return ask(text, 'Say what the item is for. Students read it.');
    close({ id: item?.id ?? UUID.uuid4(), deleted: false, ...given });
  };
  const ask = (field: HTMLElement, words: string) => {
    fill(error, problem(words));
    field.focus();
  };
  const buttons = [
    button('Save', submit, PRIMARY),
    button('Cancel', () => close()),
    item && button('Delete', () => close({ ...item, deleted: true })),
  ];
  for (const field of [points, text]) onKey(field, { Enter: submit });
  const form = element(
    'fieldset',
    { class: 'fm-item-form' },
    element('legend', {}, item ? 'Edit the item, for everyone who has it' : 'New rubric item'),
    element('label', {}, 'Points', points),
    element('label', {}, 'Text', text),
    error,
    buttonRow(...buttons),
  );
  onKey(form, { Escape: close });
  fill(host, form);
  form.scrollIntoView({ block: 'nearest' });
  points.select();
  points.focus();
}
