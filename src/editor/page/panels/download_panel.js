// Renders the text as it stands to a PNG, GIF or MP4, and hands the file to the browser.

import {byId, control, onClick} from '../core/dom.js';
import {downloadText, fileName, offerDownload} from '../core/saving.js';
import {ask, stop} from '../core/server.js';
import {state} from '../core/state.js';

/** @typedef {import('../core/server.js').Reply<{done?: number, total?: number, isFinished?: boolean}>} Progress */

const POLL_MS = 100;
const TYPES = {png: 'image/png', gif: 'image/gif', mp4: 'video/mp4'};
const bar = /** @type {HTMLProgressElement} */ (byId('download-bar'));

/** @type {string | undefined} */
let worker;
let downloads = 0;

/** @param {string} text @param {number} [share] None while it is not known. */
function showProgress(text, share) {
  byId('download-status').textContent = text;
  bar.hidden = byId('cancel-download').hidden = worker === undefined;
  Object.keys(TYPES).forEach((format) => {
    control(`download-${format}`).disabled = worker !== undefined;
  });
  if (share === undefined) {
    bar.removeAttribute('value');
  } else {
    bar.value = share;
  }
}

/** @param {string} text */
function finish(text) {
  stop(worker);
  worker = undefined;
  showProgress(text);
}

/** @param {string} format @param {string} type */
async function download(format, type) {
  const mine = worker = `download${++downloads}`;
  const name = `${fileName().replace(/\.[^.]*$/, '')}.${format}`;
  showProgress(`Preparing ${name}…`);
  /** @type {Progress} */
  let reply = await ask(mine, {op: 'download', format, text: state.text, frame: state.frame});
  while (worker === mine && reply.refused === undefined && reply.total !== undefined) {
    const {done = 0, total} = reply;
    showProgress(`Rendering ${name}: frame ${done} of ${total}`, done / total);
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    reply = worker === mine ? await ask(mine, {op: 'progress'}) : reply;
  }
  if (worker !== mine) {
    return;
  }
  if (reply.refused === undefined && reply.isFinished) {
    offerDownload(new Blob([reply.bytes], {type}), name);
    finish(`${name} is in your downloads.`);
  } else {
    finish(`${name} could not be made: ${reply.refused ?? 'its process was stopped'}.`);
  }
}

Object.entries(TYPES).forEach(([format, type]) => onClick(`download-${format}`, () => download(format, type)));
onClick('download-text', downloadText);
onClick('cancel-download', () => finish('The download was cancelled.'));
