// The selected part: where it is, and its numbers and colour.

import {button, byId, element, section} from '../core/dom.js';
import {gesture, gestureOnSelection} from '../core/gestures.js';
import {on, state} from '../core/state.js';
import {partChange, partValue} from '../picture/part_values.js';
import {addRow, colorField, isExpression, numberField} from './fields.js';

/** @import {Selection, Tool} from '../core/types.js' */

/** @type {[Tool, string, number][]} Each with its label and the step of an arrow key. */
const ROWS = [['move', 'Move', 0.01], ['turn', 'Turn', 5], ['size', 'Size', 0.01]];
const AXES = [0, 1, 2];

const selected = () => state.analysis?.selection;

/** The axes that have a number of their own. @param {Selection} part @param {Tool} tool */
function axesOf(part, tool) {
  return AXES.filter((axis) => {
    const value = partValue(part, tool, axis);
    return value && (tool !== 'size' || value.index === axis);
  });
}

/** @param {Tool} tool @param {string} label @param {number} step @param {number} axis */
function axisField(tool, label, step, axis) {
  const read = () => {
    const part = selected();
    return part && partValue(part, tool, axis)?.field;
  };
  const field = numberField(`${label} ${'xyz'[axis]}`, step, read,
    (value) => gesture(({selection}) => partChange(selection, tool, axis, value)));
  field.node.classList.add(`axis-${'xyz'[axis]}`);
  return field;
}

function inheritedColor() {
  const color = state.shown?.handles?.color;
  return color ? {text: color, color} : undefined;
}

/** @param {HTMLElement} form @param {Selection} part */
function buildForm(form, part) {
  const updates = ROWS.filter(([tool]) => axesOf(part, tool).length > 0).map(([tool, label, step]) =>
    addRow(form, label, axesOf(part, tool).map((axis) => axisField(tool, label, step, axis))));
  const color = colorField('Colour', () => selected()?.fields.color?.[0] ?? inheritedColor(),
    (value, merge) => gestureOnSelection({gesture: 'set', word: 'color', values: [value]}, merge));
  const remove = button('Delete', removeSelection, {class: 'quiet push', title: 'Delete this part (Delete)'});
  updates.push(addRow(form, 'Colour', [color, {node: remove, update: () => {}}]));
  return () => updates.forEach((update) => update());
}

export function removeSelection() {
  gestureOnSelection({gesture: 'remove'});
}

/** What decides which controls the form has. @param {Selection} part */
function shapeOf(part) {
  const kinds = ROWS.map(([tool]) =>
    axesOf(part, tool).map((axis) => [axis, partValue(part, tool, axis)?.field.number === undefined]));
  return [part.role, kinds, part.fields.color?.map(isExpression)[0] ?? false];
}

function showForm() {
  const part = selected();
  const form = byId('inspector-form');
  byId('inspector-title').textContent = part ? `${part.word} ${part.name}` : 'Nothing selected';
  section(form, part ? shapeOf(part) : null, () => part ? buildForm(form, part)
    : form.append(element('p', {class: 'hint wide'},
      'Click a shape in the picture to select its joint, and again to select the shape.')));
}

function showPlace() {
  const handles = state.shown?.handles;
  const joint = handles?.joint;
  const line = selected()?.line;
  const place = joint?.place.map((length) => (Math.abs(length) < 0.005 ? 0 : length).toFixed(2));
  byId('selection-place').textContent =
    handles && joint && line ? `${handles.actor}.${joint.name} at ${place?.join(', ')} · line ${line}` : '';
}

on(['analysis'], showForm);
on(['shown'], () => !state.isPlaying && showForm());
on(['analysis', 'shown'], showPlace);
