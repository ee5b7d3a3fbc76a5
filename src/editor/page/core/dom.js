// Making and finding elements. Text goes in only as text nodes, so a scene's text stays text.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} T
 * @param {T} node @param {Attributes} attributes @param {(Node | string)[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) {
      node.setAttribute(name, value === true ? '' : String(value));
    }
  }
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {...(Node | string)} children
 */
export function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} [attributes] @param {...(Node | string)} children */
export function graphic(tag, attributes = {}, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @param {string} name One of the symbols of index.html. */
export function icon(name) {
  return graphic('svg', {class: 'icon', 'aria-hidden': 'true'}, graphic('use', {href: `#i-${name}`}));
}

/** @param {string} label @param {() => void} action @param {Attributes} [attributes] */
export function button(label, action, attributes = {}) {
  const node = element('button', {type: 'button', ...attributes}, label);
  node.addEventListener('click', () => action());
  return node;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** For an input, a button or a select. @param {string} id */
export function control(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {string} id @param {() => void} action */
export function onClick(id, action) {
  byId(id).addEventListener('click', () => action());
}

/** @param {Element} node @param {boolean} isPressed */
export function setPressed(node, isPressed) {
  node.setAttribute('aria-pressed', String(isPressed));
}

/** @type {WeakMap<Element, {shape: string, update: (() => void) | void}>} */
const sections = new WeakMap();

/**
 * Builds a container's contents only when their shape changes, and otherwise just updates them, so
 * that a control keeps its focus and its drag.
 * @param {Element} container
 * @param {unknown} shape Whatever decides which controls there are.
 * @param {() => (() => void) | void} build Fills the container, and may return the update.
 */
export function section(container, shape, build) {
  const wanted = JSON.stringify(shape);
  if (sections.get(container)?.shape !== wanted) {
    container.replaceChildren();
    sections.set(container, {shape: wanted, update: build()});
  }
  sections.get(container)?.update?.();
}

const CLICK_SLACK_PX = 3;

/**
 * Follows a press until its release. It is a drag once it has moved a little.
 * @param {PointerEvent} press
 * @param {(event: PointerEvent) => void} move
 * @param {(wasDrag: boolean) => void} [end]
 */
export function followDrag(press, move, end) {
  const listening = new AbortController();
  const options = {signal: listening.signal};
  let isDrag = false;
  const finish = () => {
    listening.abort();
    end?.(isDrag);
  };
  window.addEventListener('pointermove', (event) => {
    const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    isDrag ||= distance > CLICK_SLACK_PX;
    if (isDrag) {
      move(event);
    }
  }, options);
  window.addEventListener('pointerup', finish, options);
  window.addEventListener('pointercancel', finish, options);
}

/** @param {Element} node @param {MouseEvent} event @returns {[number, number]} */
export function pointIn(node, event) {
  const box = node.getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}
