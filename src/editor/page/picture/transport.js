// Play, pause and scrub. Playing keeps to the clock, and skips frames that cannot be drawn in time.

import {byId, control, icon, onClick} from '../core/dom.js';
import {clamp} from '../core/numbers.js';
import {announce, on, state} from '../core/state.js';

const scrubber = control('scrubber');

/** The frame from which playing counts, and the time at which it was shown. */
let start = {frame: 0, ms: 0};
let animation = 0;

function advance() {
  if (state.scene) {
    const played = Math.floor((performance.now() - start.ms) / 1000 * state.scene.fps);
    const frame = (start.frame + played) % state.scene.frameCount;
    if (frame !== state.frame) {
      announce('frame', {frame});
    }
  }
  animation = requestAnimationFrame(advance);
}

/** @param {boolean} isPlaying */
export function setPlaying(isPlaying) {
  cancelAnimationFrame(animation);
  start = {frame: state.frame, ms: performance.now()};
  const label = isPlaying ? 'Pause' : 'Play';
  byId('play').setAttribute('aria-label', label);
  byId('play').title = `${label} (Space)`;
  byId('play').replaceChildren(icon(label.toLowerCase()));
  announce('frame', {isPlaying});
  if (isPlaying) {
    advance();
  }
}

/** Pauses at that frame, or at the nearest that there is. @param {number} frame */
export function goToFrame(frame) {
  setPlaying(false);
  announce('frame', {frame: clamp(frame, 0, (state.scene?.frameCount ?? 1) - 1)});
}

export function playFromStart() {
  goToFrame(0);
  setPlaying(true);
}

export function timeNow() {
  return state.frame / (state.scene?.fps ?? 1);
}

onClick('play', () => setPlaying(!state.isPlaying));
onClick('rewind', () => goToFrame(0));
scrubber.addEventListener('input', () => goToFrame(scrubber.valueAsNumber));
on(['frame', 'scene'], () => {
  const {frameCount, fps} = state.scene ?? {frameCount: 1, fps: 1};
  scrubber.max = String(frameCount - 1);
  scrubber.valueAsNumber = state.frame;
  byId('clock').textContent = `${timeNow().toFixed(2)} / ${(frameCount / fps).toFixed(2)} s`;
  byId('frame-number').textContent = `frame ${state.frame}`;
});
