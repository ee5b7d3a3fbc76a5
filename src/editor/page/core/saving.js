// The text and its file: opening, saving, and changes that others make. Neither version ever
// replaces the other's work unless the user says so.

import {byId, onClick} from './dom.js';
import {dropDraft, readDraft, watchDraft, writeDraft} from './drafts.js';
import {EXAMPLE} from './example.js';
import {hideBanner, remark, showBanner} from './notices.js';
import {post} from './server.js';
import {on, state} from './state.js';
import {editor, replaceText} from './text.js';

/** @typedef {{path: string, version: string, text?: string}} DiskFile No text if there is no file. */

const POLL_MS = 1000;

/** @type {DiskFile} As last seen. */
let disk = {path: '', version: ''};

/** The version of the file that the text grew from. */
let baseVersion = '';
let isFromOtherTab = false;

/** Requests about the file take turns, so that a late answer never undoes a save. */
let turn = Promise.resolve();

export function fileName() {
  return disk.path.slice(disk.path.lastIndexOf('/') + 1) || 'scene.txt';
}

function hasOwnWork() {
  return state.text !== (disk.text ?? EXAMPLE);
}

function isInConflict() {
  return disk.text !== undefined && disk.version !== baseVersion;
}

/** @param {Blob} bytes @param {string} name */
export function offerDownload(bytes, name) {
  const link = Object.assign(document.createElement('a'), {href: URL.createObjectURL(bytes), download: name});
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60 * POLL_MS);
}

export function downloadText() {
  offerDownload(new Blob([state.text], {type: 'text/plain'}), fileName());
}

function keepDraft() {
  const draft = {text: state.text, version: baseVersion};
  if (hasOwnWork()) {
    writeDraft(disk.path, draft);
  } else {
    dropDraft(disk.path, draft);
  }
}

/** Either way, Undo leads to the version that was not chosen. @param {boolean} keepsMine */
function settleConflict(keepsMine) {
  const mine = state.text;
  baseVersion = disk.version;
  replaceText(disk.text ?? mine);
  if (keepsMine) {
    replaceText(mine);
  }
  keepDraft();
  showStatus();
}

function showStatus() {
  const isSaved = state.text === disk.text;
  const status = byId('save-status');
  status.textContent = isSaved ? 'Saved' : disk.text === undefined ? 'Not on disk yet' : 'Unsaved changes';
  status.classList.toggle('unsaved', !isSaved);
  byId('file-name').textContent = fileName();
  byId('file-name').title = disk.path;
  document.title = `${isSaved ? '' : '• '}${fileName()} – kinrender`;
  if (isInConflict()) {
    showBanner('conflict',
      `${fileName()} was changed by another program, and you have unsaved changes here.`,
      {'Keep my text': () => settleConflict(true), 'Take the file’s text': () => settleConflict(false)});
  } else {
    hideBanner('conflict');
  }
}

/** @param {DiskFile} file */
function learnOf(file) {
  const wasUntouched = !hasOwnWork() && !isInConflict();
  disk = {path: file.path, version: file.version, text: file.text};
  if (file.text === undefined) {
    remark(`The file ${fileName()} is gone from the disk. Save writes it again.`);
  } else if (file.text === state.text) {
    baseVersion = file.version;
  } else if (wasUntouched && file.version !== baseVersion) {
    baseVersion = file.version;
    replaceText(file.text);
    remark(`The file ${fileName()} changed on the disk, and this is its new text.`);
  }
  // Another tab may be a keystroke ahead, and its draft must then stand.
  const stored = readDraft(disk.path);
  if (stored ? stored.text === state.text : file.text === undefined) {
    keepDraft();
  }
}

/** @param {{refused?: string, isOffline?: boolean}} reply */
function showReach({refused, isOffline}) {
  if (refused === undefined) {
    hideBanner('reach');
    return;
  }
  showBanner('reach', isOffline
    ? 'The editor has stopped. This browser keeps your text: run “kinrender edit” on the file again, and it returns.'
    : `The file cannot be read: ${refused}`, {'Download the text': downloadText});
}

async function checkFile() {
  const reply = await post('file/read', {version: disk.version});
  showReach(reply);
  if (reply.refused === undefined && reply.version !== disk.version) {
    learnOf(reply);
  }
  showStatus();
}

async function writeFile() {
  const text = state.text;
  const reply = await post('file/save', {text, version: baseVersion});
  if (reply.refused !== undefined) {
    showBanner('save', `Not saved: ${reply.refused}. Your text is kept in this browser.`,
      {'Try again': save, 'Download the text': downloadText});
    return;
  }
  hideBanner('save');
  if (reply.text === text) {
    baseVersion = reply.version;
  } else {
    remark('Not saved: the file has changed. Choose which text to keep.');
  }
  learnOf(reply);
  showStatus();
}

export function save() {
  turn = turn.then(writeFile);
}

async function pollFile() {
  await (turn = turn.then(checkFile));
  setTimeout(pollFile, POLL_MS);
}

/** @param {import('./drafts.js').Draft} draft */
function followOtherTab(draft) {
  baseVersion = draft.version;
  isFromOtherTab = true;
  replaceText(draft.text);
  isFromOtherTab = false;
  if (baseVersion === disk.version) {
    showStatus();
  } else {
    turn = turn.then(checkFile);
  }
}

/** Undo after a reload leads from the unsaved text back to the file's. */
function restoreDraft() {
  const draft = readDraft(disk.path);
  if (draft && draft.text !== state.text) {
    baseVersion = draft.version;
    replaceText(draft.text);
    remark('Your unsaved changes are back. Undo returns to the text of the file.');
  }
}

export async function openFile() {
  const reply = await post('file/read', {version: ''});
  showReach(reply);
  if (reply.refused !== undefined) {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    return openFile();
  }
  disk = {path: reply.path, version: reply.version, text: reply.text};
  baseVersion = disk.version;
  editor.setValue(disk.text ?? EXAMPLE);
  editor.clearHistory();
  restoreDraft();
  keepDraft();
  showStatus();
  on(['text'], () => {
    if (!isFromOtherTab) {
      baseVersion = hasOwnWork() ? baseVersion : disk.version;
      keepDraft();
      showStatus();
    }
  });
  watchDraft(disk.path, followOtherTab);
  onClick('save', save);
  window.addEventListener('beforeunload', (event) => hasOwnWork() && event.preventDefault());
  setTimeout(pollFile, POLL_MS);
}
