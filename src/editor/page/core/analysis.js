// Keeps the server's analysis of the text up to date, with one request at a time.

import {selectedAt} from './selection.js';
import {ask} from './server.js';
import {announce, on, state} from './state.js';
import {editor} from './text.js';

/** @import {Analysis} from './types.js' */

let isStale = false;

/** @type {Promise<void> | undefined} */
let running;

async function analyseUntilFresh() {
  while (isStale) {
    await Promise.resolve(); // one request serves all the events of a change
    isStale = false;
    const revision = state.revision;
    const lines = editor.getViewport();
    /** @type {import('./server.js').Reply<Analysis>} */
    const reply = await ask('text', {
      op: 'analyse',
      text: state.text,
      from: editor.indexFromPos({line: lines.from, ch: 0}),
      to: editor.indexFromPos({line: lines.to, ch: 0}),
      cursor: editor.indexFromPos(editor.getCursor()),
      selected: selectedAt(),
    });
    if (reply.refused === undefined && revision === state.revision) {
      announce('analysis', {analysis: reply});
    }
  }
  running = undefined;
}

export function analyse() {
  isStale = true;
  running ??= analyseUntilFresh();
}

/** Waits until the analysis is of the text and the selection as they are now. */
export async function freshAnalysis() {
  await running;
  return state.analysis;
}

on(['text', 'cursor', 'selection'], analyse);
