// The browser's copy of unsaved text. It outlives the tab and the server, and all the tabs of one
// file share it, so they show the same text.

import {hideBanner, showBanner} from './notices.js';

/** @typedef {{text: string, version: string}} Draft With the version of the file it grew from. */

/** @param {string} path */
function keyOf(path) {
  return `kinrender draft of ${path}`;
}

/** @param {string} path @returns {Draft | undefined} */
export function readDraft(path) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(path)) ?? 'null') ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} path @param {Draft} draft */
export function writeDraft(path, draft) {
  try {
    localStorage.setItem(keyOf(path), JSON.stringify(draft));
    hideBanner('draft');
  } catch {
    showBanner('draft', 'This browser cannot keep a copy of unsaved text. Save before you leave.');
  }
}

/** The other tabs first learn the text at which it ended. @param {string} path @param {Draft} last */
export function dropDraft(path, last) {
  if (readDraft(path)) {
    writeDraft(path, last);
    localStorage.removeItem(keyOf(path));
  }
  hideBanner('draft');
}

/** @param {string} path @param {(draft: Draft) => void} listener Hears of other tabs' changes. */
export function watchDraft(path, listener) {
  window.addEventListener('storage', ({key, newValue}) => {
    if (key === keyOf(path) && newValue !== null) {
      listener(JSON.parse(newValue));
    }
  });
}
