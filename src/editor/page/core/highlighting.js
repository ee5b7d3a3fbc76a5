// Colours the text as the server's analysis says, and shows the help for the word at the cursor.

import {byId, element} from './dom.js';
import {select} from './selection.js';
import {on, state} from './state.js';
import {editor, position} from './text.js';

/** @type {CodeMirror.TextMarker[]} */
let marks = [];
let marked = '';

/** @type {CodeMirror.LineHandle | undefined} */
let selectedLine;
let cursorWasPlaced = false;

/** @param {[number, number, string]} piece */
function markPiece([from, to, style]) {
  const [start, end] = [position(from), position(to)];
  const css = style === 'color' ? `--swatch: ${editor.getRange(start, end)}` : undefined;
  return editor.markText(start, end, {className: `style-${style}`, css});
}

/** @param {import('./types.js').Analysis} analysis */
function colour({styles, selection}) {
  const wanted = JSON.stringify([state.revision, styles]);
  if (wanted !== marked) {
    marked = wanted;
    marks.forEach((mark) => mark.clear());
    marks = styles.map(markPiece);
  }
  if (selectedLine) {
    editor.removeLineClass(selectedLine, 'background', 'selected-line');
  }
  selectedLine =
    selection && editor.addLineClass(position(selection.at).line, 'background', 'selected-line');
}

on(['analysis'], () => {
  const analysis = /** @type {import('./types.js').Analysis} */ (state.analysis);
  editor.operation(() => colour(analysis));
  const {word, values, help, part} = analysis.cursor;
  byId('word-help').replaceChildren(...(word
    ? [element('code', {}, `${word} ${values}`), ` ${help?.replaceAll('`', '')}`]
    : ['Ctrl+Space lists the words that can stand here.']));
  if (cursorWasPlaced && part !== undefined && part !== analysis.selection?.at) {
    select(part);
  }
  cursorWasPlaced = false;
});

// A part is selected in the text as it is in the picture.
editor.on('cursorActivity', () => {
  cursorWasPlaced = editor.hasFocus();
});
