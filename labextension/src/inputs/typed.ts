import { element, quiet } from '../dom';
import { group, type Input, type InputOptions } from './input';

/** A line of text, for a number, a vector, a formula or a word. */
export function typed({ spec, onChange }: InputOptions): Input {
  const field = textField();
  field.addEventListener('input', () => onChange(field.value));
  const how = quiet(spec.how.replaceAll('"', ''));
  return {
    node: element('label', { class: 'fm-typed' }, how, field),
    show(answer) {
      if (!isSame(field.value, answer)) field.value = answer;
    },
  };
}

/** A box for each named entry of a vector. Semicolons join them, so a comma may be a decimal one. */
export function labelled({ spec, typesetter, onChange }: InputOptions): Input {
  const rows = (spec.labels ?? []).map(([label = '']) => ({ label, field: textField() }));
  const joined = () => {
    const entries = rows.map(({ field }) => field.value.trim());
    return entries.some(Boolean) ? entries.join('; ') : '';
  };
  const node = group(
    spec.how.replace(/ in order, such as ".*"/, ''),
    ...rows.map(({ label, field }) =>
      element('label', { class: 'fm-entry' }, typesetter.render(label), field),
    ),
  );
  node.addEventListener('input', () => onChange(joined()));
  return {
    node,
    show(answer, entries) {
      if (isSame(joined(), answer)) return;
      rows.forEach(({ field }, index) => (field.value = entries[index] ?? ''));
    },
  };
}

const isSame = (one: string, other: string) =>
  one.replace(/\s/g, ' ').trim() === other.replace(/\s/g, ' ').trim();

function textField(): HTMLInputElement {
  return element('input', {
    type: 'text',
    class: 'fm-field',
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
  });
}
