// The keys that work all over the page. A control that uses a key itself keeps it.

import {byId} from './core/dom.js';
import {save} from './core/saving.js';
import {select} from './core/selection.js';
import {state} from './core/state.js';
import {editor} from './core/text.js';
import {removeSelection} from './panels/inspector.js';
import {cancelRecording} from './panels/pointer_panel.js';
import {chooseTool} from './picture/handles.js';
import {goToFrame, setPlaying} from './picture/transport.js';
import {centreOnSelection, orbit, resetView, zoom} from './picture/view.js';

const ORBIT_STEP = Math.PI / 24;
const ZOOM_STEP = 1.15;

/** @typedef {Record<string, (() => unknown) | undefined>} KeyMap */

/** Beside a curve, the key is more likely meant for that. */
const deletePart = () => state.tab !== 'curves' && removeSelection();

/** @type {KeyMap} With Ctrl, or Command. */
const COMMANDS = {
  s: save,
  z: () => editor.undo(),
  y: () => editor.redo(),
  'Shift+z': () => editor.redo(),
};

/** @type {KeyMap} */
const KEYS = {
  ' ': () => setPlaying(!state.isPlaying),
  arrowleft: () => goToFrame(state.frame - 1),
  arrowright: () => goToFrame(state.frame + 1),
  home: () => goToFrame(0),
  end: () => goToFrame(Infinity),
  'Shift+arrowleft': () => orbit(ORBIT_STEP, 0),
  'Shift+arrowright': () => orbit(-ORBIT_STEP, 0),
  'Shift+arrowup': () => orbit(0, ORBIT_STEP),
  'Shift+arrowdown': () => orbit(0, -ORBIT_STEP),
  '+': () => zoom(1 / ZOOM_STEP),
  '=': () => zoom(1 / ZOOM_STEP),
  '-': () => zoom(ZOOM_STEP),
  0: resetView,
  f: centreOnSelection,
  w: () => chooseTool('move'),
  e: () => chooseTool('turn'),
  r: () => chooseTool('size'),
  delete: deletePart,
  backspace: deletePart,
  escape: () => cancelRecording() || select(undefined),
  '?': () => byId('help').click(),
};

/** @param {Element} target @param {string} key */
function keepsKey(target, key) {
  if (target.matches('input[type=range]')) {
    return /^(arrow|home|end)/.test(key);
  }
  if (target.matches('button, input[type=checkbox], input[type=color]')) {
    return key === ' ';
  }
  return target.matches('input, textarea, select');
}

document.addEventListener('keydown', (event) => {
  const target = /** @type {Element} */ (event.target);
  if (event.defaultPrevented || event.altKey || document.querySelector('dialog[open]')) {
    return;
  }
  const key = event.key.toLowerCase();
  const map = event.ctrlKey || event.metaKey ? COMMANDS : keepsKey(target, key) ? {} : KEYS;
  const action = (event.shiftKey ? map[`Shift+${key}`] : undefined) ?? map[key];
  if (action) {
    event.preventDefault();
    action();
  }
});
