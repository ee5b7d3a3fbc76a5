// What the parts of the page share, and the events by which they learn of a change.

/** @import {Analysis, Problem, Scene, Shown, Tool, View} from './types.js' */

export const state = {
  text: '',
  /** Counts the changes to the text. */
  revision: 0,
  /** @type {Analysis | undefined} */
  analysis: undefined,
  /** @type {Problem[]} */
  problems: [],
  /** @type {Scene | undefined} The last that loaded. */
  scene: undefined,
  /** The revision that the scene was made from. */
  sceneRevision: -1,
  /** @type {Shown | undefined} */
  shown: undefined,
  frame: 0,
  isPlaying: false,
  /** @type {View | undefined} None shows the scene's own camera. */
  view: undefined,
  /** @type {View | undefined} Holds the picture still for the length of a gesture. */
  heldView: undefined,
  /** Tells apart the joints that one selected statement makes. */
  near: 0,
  /** @type {Tool} */
  tool: 'move',
  tab: 'creature',
};

/**
 * @typedef {'text' | 'cursor' | 'selection' | 'analysis' | 'scene' | 'shown' | 'frame' | 'view'
 *   | 'tool' | 'tab'} Topic
 */

const events = new EventTarget();

/** @param {Topic[]} topics @param {() => void} listener */
export function on(topics, listener) {
  for (const topic of topics) {
    events.addEventListener(topic, () => listener());
  }
}

/** @param {Topic} topic @param {Partial<typeof state>} [changes] */
export function announce(topic, changes) {
  Object.assign(state, changes);
  events.dispatchEvent(new Event(topic));
}
