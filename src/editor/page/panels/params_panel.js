// A control for each top-level param, which changes its default in the text.

import {byId, element, section} from '../core/dom.js';
import {gesture} from '../core/gestures.js';
import {niceStep, roundTo} from '../core/numbers.js';
import {on, state} from '../core/state.js';
import {addRow, colorField, expressionField, isExpression, numberField, onSlide, tracked} from './fields.js';

/** @import {NewValue, Param} from '../core/types.js' */
/** @typedef {() => Param} Read */
/** @typedef {(value: NewValue, merge?: string) => void} Change */

const SLIDER_STEPS = 200;
const FLAGS = [['on', 'off'], ['yes', 'no'], ['true', 'false']];

const params = () => state.analysis?.params ?? [];

/** A bound that the param lacks is guessed from its value. @param {Param} param */
function sliderRange({value, rules}) {
  const number = value.number ?? 0;
  const [least, above] = [rules.range?.[0]?.number, rules.above?.[0]?.number];
  const low = least ?? above ?? Math.min(0, 2 * number);
  const high = rules.range?.[1]?.number ?? Math.max(low + 2 * Math.abs(number - low), number ? 0 : low + 1);
  const step = rules.even ? 2 : rules.whole ? 1 : niceStep((high - low || 1) / SLIDER_STEPS);
  const first = Math.max(Math.ceil(low / step - 1e-9), above === undefined ? -Infinity : Math.floor(above / step) + 1);
  return {min: roundTo(first * step, step), max: high > low ? high : low + 1, step};
}

/** @param {Read} read @param {Change} change */
function numberControls(read, change) {
  const range = sliderRange(read());
  const slider = element('input', {type: 'range', 'aria-label': read().name, ...range});
  onSlide(slider, (merge) => change(slider.valueAsNumber, merge));
  const show = () => {
    const number = read().value.number ?? 0;
    slider.min = String(Math.min(Number(slider.min), roundTo(number, range.step)));
    slider.max = String(Math.max(Number(slider.max), number));
    slider.valueAsNumber = number;
  };
  return [tracked(slider, show), numberField(`${read().name}, as a number`, range.step, () => read().value, change)];
}

/** @param {Param} param */
function flagPair({value, rules}) {
  return rules.choices ? undefined : FLAGS.find((pair) => pair.includes(value.word?.toLowerCase() ?? ''));
}

/** @param {Read} read @param {Change} change */
function flagControls(read, change) {
  const box = element('input', {type: 'checkbox', 'aria-label': read().name});
  box.addEventListener('change', () => change(flagPair(read())?.[box.checked ? 0 : 1] ?? null));
  return [tracked(box, () => {
    box.checked = flagPair(read())?.[0] === read().value.word?.toLowerCase();
  })];
}

/** @param {Read} read @param {Change} change */
function choiceControls(read, change) {
  const choices = read().rules.choices?.map(({text}) => element('option', {}, text)) ?? [];
  const chooser = element('select', {'aria-label': read().name}, ...choices);
  chooser.addEventListener('change', () => change(chooser.value));
  return [tracked(chooser, () => {
    chooser.value = read().value.text;
  })];
}

/** @param {Read} read @param {Change} change */
function textControls(read, change) {
  const input = element('input', {type: 'text', 'aria-label': read().name});
  input.addEventListener('change', () => {
    const isWord = read().value.word !== undefined && /^[\p{L}_][\p{L}\p{N}_]*$/u.test(input.value);
    change(isWord ? input.value : {string: input.value.replaceAll('\\n', '\n')});
  });
  return [tracked(input, () => {
    input.value = read().value.word ?? read().value.string?.replaceAll('\n', '\\n') ?? '';
  })];
}

/** @type {Record<string, (read: Read, change: Change) => import('./fields.js').FieldControl[]>} */
const CONTROLS = {
  expression: (read) => [expressionField(read().name, () => read().value)],
  number: numberControls,
  choice: choiceControls,
  color: (read, change) => [colorField(read().name, () => read().value, change)],
  flag: flagControls,
  text: textControls,
};

/** @param {Param} param */
function kindOf(param) {
  const {value, rules} = param;
  if (isExpression(value) || value.number !== undefined) {
    return isExpression(value) ? 'expression' : 'number';
  }
  return rules.choices ? 'choice' : value.color ? 'color' : flagPair(param) ? 'flag' : 'text';
}

function build() {
  const updates = params().map((param, index) => addRow(byId('params'), param.name,
    CONTROLS[kindOf(param)](() => params()[index], (value, merge) =>
      gesture(() => params()[index] && {gesture: 'set', at: params()[index].at, values: [null, value]}, merge))));
  return () => updates.forEach((update) => update());
}

on(['analysis'], () => {
  byId('no-params').hidden = params().length > 0;
  section(byId('params'), params().map((param) => [param.name, kindOf(param), param.rules]), build);
});
