// Records the mouse over the ground as a marker, and lets actors answer it.

import {byId, control, element, followDrag, graphic, onClick, pointIn, section} from '../core/dom.js';
import {gesture} from '../core/gestures.js';
import {remark} from '../core/notices.js';
import {roundTo} from '../core/numbers.js';
import {announce, on, state} from '../core/state.js';
import {polyline, project, scale} from '../picture/geometry.js';
import {framePoint} from '../picture/mouse.js';
import {askScene, sceneIsFresh} from '../picture/scene.js';
import {goToFrame, playFromStart} from '../picture/transport.js';
import {holdView, releaseView, turned} from '../picture/view.js';

const MARKER = 'pointer';
const SAMPLE_S = 0.02;
const SMOOTHING_S = 0.16;
const LONGEST_S = 120;

/** The scene's own camera is often low and close, so a recording looks down from further away. */
const OVERVIEW = {elevation: 0.7, distance: 1.8};

const picture = byId('picture');
const surface = byId('recorder');

/** @param {boolean} isArmed */
function setArmed(isArmed) {
  surface.hidden = !isArmed;
  byId('record').textContent = isArmed ? 'Cancel' : 'Record';
  byId('recorder-prompt').textContent = 'Press on the ground, move, and let go';
}

function arm() {
  if (!state.shown) {
    remark('There is no picture to record over. Mend the text first.');
    return;
  }
  goToFrame(0);
  holdView();
  if (state.heldView && !state.view) {
    const raised = turned(state.heldView.offset, 0, (elevation) => Math.max(elevation, OVERVIEW.elevation));
    state.heldView.offset = scale(raised, OVERVIEW.distance);
  }
  announce('view');
  setArmed(true);
}

/** Returns whether there was one. */
export function cancelRecording() {
  const wasArmed = !surface.hidden;
  if (wasArmed) {
    setArmed(false);
    releaseView();
  }
  return wasArmed;
}

/**
 * A hand shakes and a mouse reports in jumps, and each would take keys. The window narrows towards
 * the ends, so that they stay where they were.
 * @param {number[][]} samples
 */
function smoothed(samples) {
  const end = samples[samples.length - 1][0];
  const most = Math.ceil(SMOOTHING_S / SAMPLE_S);
  return samples.map(([time], i) => {
    const radius = Math.min(SMOOTHING_S, time, end - time) + SAMPLE_S / 2;
    const near = samples.slice(Math.max(i - most, 0), i + most + 1);
    const weights = near.map(([other]) => Math.max(radius - Math.abs(other - time), 0));
    const total = weights.reduce((sum, weight) => sum + weight);
    return [time, ...[1, 2].map((axis) => near.reduce((sum, sample, n) => sum + weights[n] * sample[axis], 0) / total)];
  });
}

/** @param {number[][]} samples Each a time and a point of the frame. */
async function writeRecording(samples) {
  const ground = await askScene({op: 'ground', points: smoothed(samples)});
  const duration = state.scene && state.scene.frameCount / state.scene.fps;
  cancelRecording();
  if (ground && await gesture(() => ({gesture: 'record_pointer', points: ground.points, duration}))) {
    playFromStart();
  }
}

/** The pointer is sampled by the clock, since a pause is part of its motion. @param {PointerEvent} press */
function record(press) {
  press.stopPropagation();
  const start = performance.now();
  const trail = [pointIn(picture, press)];
  const samples = [[0, ...framePoint(press)]];
  let latest = press;
  const sample = () => {
    const time = roundTo((performance.now() - start) / 1000, SAMPLE_S);
    if (time <= LONGEST_S && !surface.hidden) {
      samples.push([time, ...framePoint(latest)]);
      byId('recorder-prompt').textContent = `Recording: ${time.toFixed(1)} s`;
    }
  };
  const timer = setInterval(sample, 1000 * SAMPLE_S);
  playFromStart();
  followDrag(press, (event) => {
    latest = event;
    trail.push(pointIn(picture, event));
    byId('trail').setAttribute('points', polyline(trail));
  }, () => {
    clearInterval(timer);
    sample();
    byId('trail').setAttribute('points', '');
    if (!surface.hidden) {
      writeRecording(samples);
    }
  });
}

/** @param {() => object | undefined} make Uses the scene's places, so the scene must be fresh. */
async function answer(make) {
  if (!await sceneIsFresh()) {
    remark('The text has a mistake. Mend it, or undo, and try again.');
  } else if (await gesture(make)) {
    playFromStart();
  }
}

/** @param {string} word */
function follow(word) {
  answer(() => {
    const actor = state.scene?.actors.find(({name}) => name === control('pointer-actor').value);
    return actor && {gesture: 'follow_pointer', at: actor.at, word};
  });
}

function reach() {
  const handles = state.shown?.handles;
  answer(() => handles?.joint && {
    gesture: 'reach_pointer', at: state.analysis?.selection?.at, actor: handles.actor, joint: handles.joint.name,
  });
}

function render() {
  const {camera, markers = {}, handles} = state.shown ?? {};
  const hasMarker = MARKER in markers;
  const names = state.scene?.actors.map(({name}) => name) ?? [];
  const chooser = control('pointer-actor');
  section(chooser, names, () => chooser.append(...names.map((name) => element('option', {}, name))));
  for (const id of ['pointer-actor', 'pointer-chase', 'pointer-look']) {
    control(id).disabled = !hasMarker || names.length === 0;
  }
  const joint = handles?.joint && handles.joint.depth >= 2 ? handles.joint : undefined;
  control('pointer-reach').disabled = !hasMarker || !joint;
  byId('reach-hint').textContent =
    joint ? `With ${handles?.actor}.${joint.name}` : 'Select a hand, or another joint with two above it.';
  const point = camera && hasMarker && state.tab === 'pointer' && surface.hidden &&
    project(camera, markers[MARKER], picture.clientWidth);
  byId('markers').replaceChildren(...(point ? [graphic('circle', {cx: point[0], cy: point[1], r: 7})] : []));
}

surface.addEventListener('pointerdown', record);
surface.addEventListener('wheel', (event) => event.stopPropagation(), {passive: true});
onClick('record', () => cancelRecording() || arm());
onClick('pointer-chase', () => follow('chase'));
onClick('pointer-look', () => follow('look_at'));
onClick('pointer-reach', reach);
on(['shown', 'tab'], render);
on(['tab'], cancelRecording);
