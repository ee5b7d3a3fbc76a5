// What the page tells the user: a passing remark, or a banner that stays until its cause is gone.

import {button, byId, element} from './dom.js';

const REMARK_MS = 7000;
let remarkTimer = 0;

/** @param {string} text */
export function remark(text) {
  const place = byId('remark');
  const sentence = text.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1));
  place.replaceChildren(element('span', {}, sentence));
  clearTimeout(remarkTimer);
  remarkTimer = window.setTimeout(() => place.replaceChildren(), REMARK_MS);
}

/** @param {string} name @param {string} text @param {Record<string, () => void>} [actions] */
export function showBanner(name, text, actions = {}) {
  const id = `banner-${name}`;
  if (document.getElementById(id)?.firstChild?.textContent === text) {
    return;
  }
  hideBanner(name);
  const buttons = Object.entries(actions).map(([label, action]) => button(label, action));
  byId('banners').append(
    element('div', {id, class: 'banner', role: 'alert'}, element('span', {}, text), ...buttons));
}

/** @param {string} name */
export function hideBanner(name) {
  document.getElementById(`banner-${name}`)?.remove();
}
