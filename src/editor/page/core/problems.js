// Shows the scene's errors and warnings at their places in the text, and in a list under it.

import {byId, element} from './dom.js';
import {on, state} from './state.js';
import {editor, position, reveal} from './text.js';

/** @import {Problem} from './types.js' */

/** @type {CodeMirror.TextMarker[]} */
let marks = [];

/** @param {Problem} problem */
function show({isError, cause, hint, file, line, from, to}) {
  const kind = isError ? 'error' : 'warning';
  const where = from !== undefined ? `Line ${line}` : file ? `${file}:${line}` : '';
  const item = element('button', {type: 'button', class: `problem ${kind}`},
    element('b', {}, where || (isError ? 'Error' : 'Warning')),
    element('span', {}, cause, element('small', {}, hint)));
  if (from === undefined || to === undefined) {
    return item;
  }
  const title = [cause, hint].filter(Boolean).join('\n');
  const mark = editor.markText(position(from), position(to), {className: `marked-${kind}`, title});
  marks.push(mark);
  editor.setGutterMarker(position(from).line, 'problem-gutter',
    element('span', {class: `gutter-dot ${kind}`, title}));
  item.addEventListener('click', () => {
    const place = mark.find()?.from ?? position(from);
    editor.focus();
    editor.setCursor(place);
    reveal(editor.indexFromPos(place));
  });
  return item;
}

on(['scene'], () => editor.operation(() => {
  marks.forEach((mark) => mark.clear());
  marks = [];
  editor.clearGutter('problem-gutter');
  byId('problems').replaceChildren(...state.problems.map(show));
}));
