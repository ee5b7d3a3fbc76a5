// Which number of the selected statement each tool changes along each axis.

/** @import {Field, NewValue, Selection, Tool} from '../core/types.js' */

/**
 * @typedef {object} PartValue
 * @property {string} word The statement in the part's block, or '' for the part's own values.
 * @property {number} index
 * @property {Field} field As it is written, or its default.
 * @property {(value: number) => NewValue[]} valuesWith What to send so that only it changes.
 */

/**
 * @param {string} word @param {Field[] | undefined} written @param {number[]} defaults
 * @param {number} index @returns {PartValue}
 */
function valueOf(word, written, defaults, index) {
  return {
    word,
    index,
    field: written?.[index] ?? {text: String(defaults[index]), number: defaults[index]},
    valuesWith: (value) => (written?.map(() => null) ?? defaults).map((old, i) => i === index ? value : old),
  };
}

/** @param {Selection} part @param {Tool} tool @param {number} axis @returns {PartValue | undefined} */
export function partValue({role, fields, sizes}, tool, axis) {
  if (role === 'creature') {
    return undefined;
  }
  if (tool === 'size') {
    const written = sizes ?? fields.scale;
    return valueOf(sizes ? '' : 'scale', written, [1], Math.min(axis, (written?.length ?? 1) - 1));
  }
  if (role !== 'actor') {
    const word = tool === 'move' ? 'translate' : `rotate_${'xyz'[axis]}`;
    return tool === 'move' ? valueOf(word, fields[word], [0, 0, 0], axis) : valueOf(word, fields[word], [0], 0);
  }
  if (tool === 'turn') {
    return axis === 1 ? valueOf('heading', fields.heading, [0], 0) : undefined;
  }
  if (fields.at?.length === 3) {
    return valueOf('at', fields.at, [], axis);
  }
  return axis === 1 ? undefined : valueOf('at', fields.at, [0, 0], axis / 2);
}

/**
 * The request that gives one of those numbers a new value.
 * @param {Selection | undefined} part @param {Tool} tool @param {number} axis @param {number} value
 */
export function partChange(part, tool, axis, value) {
  const changed = part && partValue(part, tool, axis);
  return changed && {gesture: 'set', at: part.at, word: changed.word, values: changed.valuesWith(value)};
}
