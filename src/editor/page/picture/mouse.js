// The mouse in the picture: a drag orbits or pans, the wheel zooms, and a click selects.

import {byId, followDrag, pointIn} from '../core/dom.js';
import {remark} from '../core/notices.js';
import {select, selectAndReveal, selectedAt} from '../core/selection.js';
import {state} from '../core/state.js';
import {askScene, sceneIsFresh} from './scene.js';
import {orbit, pan, zoom} from './view.js';

const RADIANS_PER_PX = 0.008;
const ZOOM_PER_PX = 0.0015;
const PX_PER_WHEEL_LINE = 30;
const picture = byId('picture');

/** The place of an event, in the pixels of the frame. @param {MouseEvent} event */
export function framePoint(event) {
  const share = (state.shown?.camera.width ?? 0) / picture.clientWidth;
  return pointIn(picture, event).map((length) => length * share);
}

/**
 * A click selects a shape's joint, and a second one the shape itself.
 * @param {MouseEvent} event @param {boolean} isOnHandle
 */
async function pick(event, isOnHandle) {
  const [x, y] = framePoint(event);
  const frame = state.shown?.frame;
  if (!await sceneIsFresh()) {
    remark('This picture is of an earlier text. Mend the mistake, or undo, to select in it.');
    return;
  }
  const revision = state.revision;
  /** @type {{shape?: number, joint?: number, actor?: number, near?: number, name?: string} | undefined} */
  const seen = await askScene({op: 'pick', x, y, frame});
  if (!seen || revision !== state.revision) {
    return;
  }
  const goesDeeper = seen.shape !== undefined && seen.joint === selectedAt();
  const at = goesDeeper ? seen.shape : seen.joint ?? seen.shape ?? seen.actor;
  if (isOnHandle && !goesDeeper) {
    return;
  }
  state.near = seen.near ?? 0;
  if (at !== undefined) {
    selectAndReveal(at);
    return;
  }
  select(undefined);
  if (seen.name !== undefined) {
    remark(`That part of “${seen.name}” comes from another file, so it has no line here.`);
  }
}

picture.addEventListener('pointerdown', (press) => {
  const pans = press.button !== 0 || press.shiftKey;
  const isOnHandle = press.button === 0 && press.composedPath().includes(byId('handles'));
  let last = press;
  followDrag(press, (event) => {
    const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    last = event;
    if (isOnHandle) {
      return;
    }
    if (pans) {
      pan(right, down);
    } else {
      orbit(-right * RADIANS_PER_PX, down * RADIANS_PER_PX);
    }
  }, (wasDrag) => {
    if (!wasDrag && press.button === 0) {
      pick(press, isOnHandle);
    }
  });
});

picture.addEventListener('wheel', (event) => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PX_PER_WHEEL_LINE);
  zoom(Math.exp(pixels * ZOOM_PER_PX));
}, {passive: false});

picture.addEventListener('contextmenu', (event) => event.preventDefault());
