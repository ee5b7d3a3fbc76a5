// Colours the text as the server's analysis says, and shows the help for the word at the cursor.

import {byId, element} from './dom.js';
import {select} from './selection.js';
import {on, state} from './state.js';
import {editor, position} from './text.js';

/** @type {{mark: CodeMirror.TextMarker<CodeMirror.MarkerRange>, look: string}[]} */
let pieces = [];

/** @type {CodeMirror.LineHandle | undefined} */
let selectedLine;
let cursorWasPlaced = false;

/** @param {CodeMirror.MarkerRange | undefined} range @param {string} look */
const keyOf = (range, look) => `${range?.from.line} ${range?.from.ch} ${range?.to.ch} ${look}`;

/**
 * Marks move with the text, so most are still right, and only the other lines are drawn again.
 * @param {import('./types.js').Analysis['styles']} styles
 */
function markPieces(styles) {
  const standing = new Map(pieces.map((piece) => [keyOf(piece.mark.find(), piece.look), piece]));
  const unused = new Set(pieces);
  // The pieces are in order, so one walk down the lines finds them all.
  const first = styles[0]?.[0] ?? 0;
  let {line} = position(first);
  let lineStart = first - position(first).ch;
  /** @param {number} index */
  const positionOf = (index) => {
    while (line < editor.lastLine() && index > lineStart + editor.getLine(line).length) {
      lineStart += editor.getLine(line++).length + 1;
    }
    return {line, ch: index - lineStart};
  };
  pieces = styles.map(([start, end, style]) => {
    const [from, to] = [positionOf(start), positionOf(end)];
    const css = style === 'color' ? `--swatch: ${editor.getRange(from, to)}` : undefined;
    const look = css ?? style;
    const piece = standing.get(keyOf({from, to}, look)) ??
      {mark: editor.markText(from, to, {className: `style-${style}`, css}), look};
    unused.delete(piece);
    return piece;
  });
  unused.forEach(({mark}) => mark.clear());
}

/** @param {import('./types.js').Analysis} analysis */
function colour({styles, selection}) {
  markPieces(styles);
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
