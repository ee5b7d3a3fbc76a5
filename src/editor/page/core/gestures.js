// Sends gestures to the server one at a time, and applies the edits that come back.

import {analyse, freshAnalysis} from './analysis.js';
import {remark} from './notices.js';
import {selectAndReveal} from './selection.js';
import {ask} from './server.js';
import {state} from './state.js';
import {applyEdits, reveal} from './text.js';

/** @import {Analysis, Edit} from './types.js' */

/**
 * Makes the request when its turn comes, since earlier gestures move the places in the text.
 * @typedef {(analysis: Analysis) => object | undefined | false} MakeRequest
 */

/** @type {{make: MakeRequest, merge?: string, done: (wasMade: boolean) => void}[]} */
const queue = [];
let isRunning = false;
let drags = 0;

/** @param {MakeRequest} make @param {string} [merge] @returns {Promise<boolean>} */
async function perform(make, merge) {
  const analysis = await freshAnalysis();
  const request = analysis && make(analysis);
  if (!request) {
    return false;
  }
  const revision = state.revision;
  /** @type {import('./server.js').Reply<{edits: Edit[], select?: number, note?: string}>} */
  const reply = await ask('text', {op: 'gesture', text: state.text, ...request});
  if (revision !== state.revision) {
    return perform(make, merge);
  }
  if (reply.refused !== undefined) {
    remark(reply.refused);
    return false;
  }
  applyEdits(reply.edits, merge);
  if (reply.select !== undefined) {
    selectAndReveal(reply.select);
  } else if (reply.edits.length > 0) {
    reveal(reply.edits[0].from + reply.edits[0].text.length);
  }
  if (reply.note) {
    remark(reply.note);
  }
  return true;
}

async function drain() {
  isRunning = true;
  for (let next = queue.shift(); next; next = queue.shift()) {
    next.done(await perform(next.make, next.merge));
  }
  isRunning = false;
  analyse(); // a control whose gesture was refused goes back to what the text says
}

/**
 * Resolves to whether the text took it.
 * @param {MakeRequest} make
 * @param {string} [merge] From newDrag: such gestures are one step to undo, and the latest counts.
 * @returns {Promise<boolean>}
 */
export function gesture(make, merge) {
  return new Promise((done) => {
    if (merge && queue.at(-1)?.merge === merge) {
      queue.pop()?.done(false);
    }
    queue.push({make, merge, done});
    if (!isRunning) {
      drain();
    }
  });
}

/** A gesture on the selected statement, if there is one. @param {object} request @param {string} [merge] */
export function gestureOnSelection(request, merge) {
  return gesture(({selection}) => selection && {at: selection.at, ...request}, merge);
}

export function newDrag() {
  return `drag-${++drags}`;
}

export function isGesturing() {
  return isRunning;
}
