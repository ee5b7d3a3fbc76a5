// Controls that show one written value and change it. Each returns its node and its update.

import {element} from '../core/dom.js';
import {isGesturing, newDrag} from '../core/gestures.js';
import {remark} from '../core/notices.js';

/** @import {Field} from '../core/types.js' */
/** @typedef {{node: HTMLElement, update: () => void}} FieldControl */

/** @param {Field} field */
export function isExpression({number, color, word, string}) {
  return [number, color, word, string].every((literal) => literal === undefined);
}

/**
 * The update leaves alone a control that the user is in the middle of.
 * @param {HTMLInputElement | HTMLSelectElement} input @param {() => void} show @returns {FieldControl}
 */
export function tracked(input, show) {
  let isEdited = false;
  input.addEventListener('input', () => {
    isEdited = true;
  });
  for (const ending of ['change', 'blur']) {
    input.addEventListener(ending, () => {
      isEdited = false;
    });
  }
  return {
    node: input,
    update: () => {
      if (!isEdited && !(isGesturing() && document.activeElement === input)) {
        show();
      }
    },
  };
}

/**
 * For a slider or a colour, all of whose steps until the release are one to undo.
 * @param {HTMLInputElement} input @param {(merge: string) => void} change
 */
export function onSlide(input, change) {
  let merge = newDrag();
  input.addEventListener('input', () => change(merge));
  input.addEventListener('change', () => {
    merge = newDrag();
  });
}

/** Shows an expression, and says why it stays. @param {string} label @param {() => Field | undefined} read */
export function expressionField(label, read) {
  const input = element('input', {readonly: true, class: 'expression', 'aria-label': `${label}, an expression`});
  const reason = () => `${read()?.text} is an expression, so it is left as it is. Change it in the text.`;
  input.addEventListener('click', () => remark(reason()));
  return tracked(input, () => Object.assign(input, {value: read()?.text ?? '', title: reason()}));
}

/**
 * The arrow keys change it by `step`, and by ten times that with Shift.
 * @param {string} label @param {number} step @param {() => Field | undefined} read
 * @param {(value: number) => void} change
 */
export function numberField(label, step, read, change) {
  const written = read();
  if (written && written.number === undefined) {
    return expressionField(label, read);
  }
  const input = element('input', {type: 'text', inputmode: 'decimal', class: 'number', 'aria-label': label});
  const field = tracked(input, () => {
    input.value = String(read()?.number ?? '');
  });
  const typed = () => input.value.trim() === '' ? NaN : Number(input.value.replace(',', '.').replace('−', '-'));
  input.addEventListener('change', () => {
    if (Number.isFinite(typed())) {
      change(typed());
    } else {
      remark(`“${input.value}” is not a number. An expression can be written in the text.`);
      field.update();
    }
  });
  input.addEventListener('keydown', (event) => {
    const steps = {ArrowUp: 1, ArrowDown: -1}[event.key];
    if (steps) {
      event.preventDefault();
      input.value = String(Number(((typed() || 0) + steps * step * (event.shiftKey ? 10 : 1)).toFixed(9)));
      input.dispatchEvent(new Event('change'));
    }
  });
  return field;
}

/**
 * A colour keeps any alpha that was written for it.
 * @param {string} label @param {() => Field | undefined} read
 * @param {(color: string, merge: string) => void} change
 */
export function colorField(label, read, change) {
  const written = read();
  if (written && written.color === undefined) {
    return expressionField(label, read);
  }
  const input = element('input', {type: 'color', 'aria-label': label});
  onSlide(input, (merge) => {
    const [, long, short] = read()?.text.match(/^#(?:\w{6}(\w\w)|\w{3}(\w))$/) ?? [];
    change(input.value + (long ?? short?.repeat(2) ?? ''), merge);
  });
  return tracked(input, () => {
    input.value = read()?.color ?? '#999999';
  });
}

/**
 * Adds a labelled row to a form, and returns the update of its controls.
 * @param {HTMLElement} form @param {string} label @param {FieldControl[]} controls
 */
export function addRow(form, label, controls) {
  form.append(element('span', {class: 'row-label', title: label}, label),
    element('div', {class: 'row'}, ...controls.map(({node}) => node)));
  return () => controls.forEach(({update}) => update());
}
