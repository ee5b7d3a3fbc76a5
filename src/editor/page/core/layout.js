// The frame of the page: its tabs, its two splitters and its theme.

import {byId, control, followDrag, onClick} from './dom.js';
import {clamp} from './numbers.js';
import {announce, on} from './state.js';
import {editor} from './text.js';

const THEME_KEY = 'kinrender theme';
const SPLITTER_STEP_PX = 24;
const LEAST_PANE_PX = 180;
const root = document.documentElement;
const tabs = [...byId('tabs').querySelectorAll('button')];

/** @param {string} name */
export function showTab(name) {
  for (const tab of tabs) {
    const isShown = tab.id === `tab-${name}`;
    tab.setAttribute('aria-selected', String(isShown));
    tab.tabIndex = isShown ? 0 : -1;
    byId(tab.id.replace('tab-', 'panel-')).hidden = !isShown;
  }
  announce('tab', {tab: name});
}

tabs.forEach((tab, index) => {
  tab.addEventListener('click', () => showTab(tab.id.replace('tab-', '')));
  tab.addEventListener('keydown', (event) => {
    const step = {ArrowLeft: -1, ArrowRight: 1}[event.key];
    if (step) {
      event.preventDefault();
      const next = tabs[(index + step + tabs.length) % tabs.length];
      next.click();
      next.focus();
    }
  });
});

/** It sizes the pane that follows it. @param {string} id @param {'width' | 'height'} extent */
function connectSplitter(id, extent) {
  const splitter = byId(id);
  const pane = /** @type {HTMLElement} */ (splitter.nextElementSibling);
  /** @param {number} size */
  const resize = (size) => {
    const whole = /** @type {Element} */ (splitter.parentElement).getBoundingClientRect()[extent];
    const share = 100 * clamp(size, LEAST_PANE_PX, whole - LEAST_PANE_PX) / whole;
    pane.style.flexBasis = `${share}%`;
    splitter.setAttribute('aria-valuenow', share.toFixed(0));
  };
  splitter.addEventListener('pointerdown', (press) => {
    press.preventDefault();
    const {right, bottom} = pane.getBoundingClientRect();
    followDrag(press, (event) => resize(extent === 'width' ? right - event.clientX : bottom - event.clientY));
  });
  splitter.addEventListener('keydown', (event) => {
    const step = {ArrowLeft: 1, ArrowUp: 1, ArrowRight: -1, ArrowDown: -1}[event.key];
    if (step) {
      event.preventDefault();
      resize(pane.getBoundingClientRect()[extent] + step * SPLITTER_STEP_PX);
    }
  });
}

connectSplitter('split-text', 'width');
connectSplitter('split-dock', 'height');

// A browser that refuses storage follows the system's theme at each visit.
try {
  root.dataset.theme = localStorage.getItem(THEME_KEY) ?? '';
} catch {
  root.dataset.theme = '';
}

onClick('theme', () => {
  const isDark = root.dataset.theme ? root.dataset.theme === 'dark'
    : matchMedia('(prefers-color-scheme: dark)').matches;
  root.dataset.theme = isDark ? 'light' : 'dark';
  localStorage.setItem(THEME_KEY, root.dataset.theme);
});

onClick('help', () => /** @type {HTMLDialogElement} */ (byId('help-dialog')).showModal());
onClick('help-close', () => /** @type {HTMLDialogElement} */ (byId('help-dialog')).close());
onClick('undo', () => editor.undo());
onClick('redo', () => editor.redo());
on(['analysis'], () => {
  const {undo, redo} = editor.historySize();
  control('undo').disabled = undo === 0;
  control('redo').disabled = redo === 0;
});

// A button that was clicked lets go of the focus, so that Space goes on meaning play.
document.addEventListener('click', (event) => {
  if (event.detail > 0 && document.activeElement instanceof HTMLButtonElement) {
    document.activeElement.blur();
  }
});
