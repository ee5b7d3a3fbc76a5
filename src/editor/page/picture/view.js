// The user's own view: orbit, pan and zoom, which leave the scene as it is until the view is kept.

import {byId, onClick} from '../core/dom.js';
import {gesture} from '../core/gestures.js';
import {remark} from '../core/notices.js';
import {clamp} from '../core/numbers.js';
import {announce, on, state} from '../core/state.js';
import {add, pixelsPerMetre, scale} from './geometry.js';
import {askScene, sceneIsFresh} from './scene.js';

/** @import {Vec3, View} from '../core/types.js' */

const STEEPEST = 1.55;
const NEAREST_M = 0.05;
const FARTHEST_M = 5000;

/** @param {(view: View) => Partial<View>} change */
function changeView(change) {
  if (state.shown) {
    const {eye, target} = state.shown.camera;
    const view = state.view ?? {offset: add(eye, target, -1), pan: [0, 0, 0]};
    announce('view', {view: {...view, ...change(view)}});
  }
}

/**
 * The offset, turned about the vertical and given another elevation, in radians.
 * @param {Vec3} offset @param {number} turn @param {(elevation: number) => number} raise @returns {Vec3}
 */
export function turned(offset, turn, raise) {
  const distance = Math.hypot(...offset);
  const bearing = Math.atan2(offset[0], offset[2]) + turn;
  const elevation = clamp(raise(Math.asin(offset[1] / distance)), -STEEPEST, STEEPEST);
  const level = distance * Math.cos(elevation);
  return [level * Math.sin(bearing), distance * Math.sin(elevation), level * Math.cos(bearing)];
}

/** @param {number} turn @param {number} rise Both in radians. */
export function orbit(turn, rise) {
  changeView(({offset}) => ({offset: turned(offset, turn, (elevation) => elevation + rise)}));
}

/** The scene follows the pointer. @param {number} right @param {number} down Both in pixels. */
export function pan(right, down) {
  const camera = state.shown?.camera;
  if (camera) {
    const metres = 1 / pixelsPerMetre(camera, camera.target, byId('picture').clientWidth);
    changeView((view) => ({pan: add(add(view.pan, camera.right, -right * metres), camera.up, down * metres)}));
  }
}

/** @param {number} factor Of the distance. */
export function zoom(factor) {
  changeView(({offset}) => {
    const distance = Math.hypot(...offset);
    return {offset: scale(offset, clamp(distance * factor, NEAREST_M, FARTHEST_M) / distance)};
  });
}

export function centreOnSelection() {
  const shown = state.shown;
  if (shown?.handles) {
    const {handles: {origin}, sceneTarget} = shown;
    changeView(() => ({pan: add(origin, sceneTarget, -1)}));
  }
}

export function resetView() {
  announce('view', {view: undefined});
}

/** Holds the camera where it is, since an automatic one moves as the scene changes. */
export function holdView() {
  if (state.shown) {
    const {eye, target} = state.shown.camera;
    state.heldView = {offset: add(eye, target, -1), pan: [0, 0, 0], target};
  }
}

export function releaseView() {
  announce('view', {heldView: undefined});
}

async function keepView() {
  const viewpoint = await sceneIsFresh() && await askScene({op: 'viewpoint'});
  if (!viewpoint) {
    remark('The text has a mistake. Mend it, or undo, and try again.');
  } else if (await gesture(() => ({gesture: 'camera', ...viewpoint}))) {
    resetView();
  }
}

onClick('keep-view', keepView);
onClick('reset-view', resetView);
on(['view'], () => {
  byId('view-tools').hidden = state.view === undefined;
});
