// The selected statement. It is a mark in the text, so it follows edits, and goes if its text does.

import {announce} from './state.js';
import {editor, position, reveal} from './text.js';

/** @type {CodeMirror.TextMarker<CodeMirror.MarkerRange> | undefined} */
let mark;

/** Where it starts, or -1. */
export function selectedAt() {
  const range = mark?.find();
  return range ? editor.indexFromPos(range.from) : -1;
}

/** @param {number | undefined} at */
export function select(at) {
  mark?.clear();
  mark = at === undefined ? undefined : editor.markText(position(at), position(at + 1));
  announce('selection');
}

/** Also takes the text's cursor there. @param {number} at */
export function selectAndReveal(at) {
  select(at);
  editor.setCursor(position(at), undefined, {scroll: false});
  reveal(at);
}
