// The scene's text, in CodeMirror. It is the only truth, and its history is the only history.

import {byId} from './dom.js';
import {announce, state} from './state.js';

/** @import {Edit} from './types.js' */

const WRAP_INDENT = 4;

/** Keeps the indent, and goes one level in after a brace. @param {CodeMirror.Editor} cm */
function breakLine(cm) {
  const cursor = cm.getCursor('from');
  const line = cm.getLine(cursor.line);
  const before = line.slice(0, cursor.ch);
  const indent = before.match(/^[ \t]*/)?.[0] ?? '';
  const opens = before.trimEnd().endsWith('{');
  cm.operation(() => {
    cm.replaceSelection(`\n${indent}${opens ? '  ' : ''}`, 'end');
    if (opens && line[cursor.ch] === '}') {
      cm.replaceSelection(`\n${indent}`, 'start');
    }
  });
}

export const editor = CodeMirror(byId('text'), {
  mode: 'null',
  lineNumbers: true,
  lineWrapping: true,
  indentUnit: 2,
  tabSize: 4,
  undoDepth: 5000,
  cursorScrollMargin: 110, // the list of problems then never covers the line being typed
  gutters: ['problem-gutter', 'CodeMirror-linenumbers'],
  screenReaderLabel: 'Scene text. Escape leaves it.',
  styleActiveLine: true,
  matchBrackets: true,
  autoCloseBrackets: {pairs: '(){}""', explode: ''},
  extraKeys: {
    Enter: breakLine,
    Tab: 'indentMore',
    'Shift-Tab': 'indentLess',
    Esc: () => byId('picture').focus(),
    'Ctrl-/': (cm) => cm.toggleComment({lineComment: '#', indent: true}),
    'Cmd-/': (cm) => cm.toggleComment({lineComment: '#', indent: true}),
  },
});

// A line that wraps goes on a little past its own indent, so that the nesting still shows.
editor.on('renderLine', (cm, line, node) => {
  const columns = CodeMirror.countColumn(line.text, null, cm.getOption('tabSize') ?? 4) + WRAP_INDENT;
  Object.assign(node.style, {textIndent: `-${columns}ch`, paddingLeft: `calc(${columns}ch + 4px)`});
});
editor.on('changes', () => announce('text', {text: editor.getValue(), revision: state.revision + 1}));
editor.on('cursorActivity', () => announce('cursor'));
editor.on('viewportChange', () => announce('cursor'));
new ResizeObserver(() => editor.refresh()).observe(byId('text'));

/** @param {number} index */
export function position(index) {
  return editor.posFromIndex(index);
}

/**
 * One step of the history; edits with the same `merge` name join the step before.
 * @param {Edit[]} edits In order and apart. @param {string} [merge]
 */
export function applyEdits(edits, merge) {
  editor.operation(() => {
    for (const {from, to, text} of [...edits].reverse()) {
      editor.replaceRange(text, position(from), position(to), merge ? `*${merge}` : 'gesture');
    }
  });
}

/** Changes only what differs, so that the cursor stays; it can be undone. @param {string} text */
export function replaceText(text) {
  const old = editor.getValue();
  const shorter = Math.min(old.length, text.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && old[head] === text[head]) {
    head++;
  }
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) {
    tail++;
  }
  if (old !== text) {
    applyEdits([{from: head, to: old.length - tail, text: text.slice(head, text.length - tail)}]);
  }
}

/** Scrolls to a place, without taking the focus. @param {number} index */
export function reveal(index) {
  const margin = editor.getScrollInfo().clientHeight / 4;
  editor.scrollIntoView(position(index), margin);
}
