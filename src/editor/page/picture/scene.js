// Loads the text as a scene and fetches its frames. Each load has a worker process of its own, so
// the last good scene goes on playing until a newer one is ready, and a slow one can be stopped.
// Where it can, a worker draws first, and checks the motion over the whole duration after.

import {byId} from '../core/dom.js';
import {selectedAt} from '../core/selection.js';
import {ask, stop} from '../core/server.js';
import {announce, on, state} from '../core/state.js';

/** @import {Reply} from '../core/server.js' */
/** @import {Problem, Scene, Shown} from '../core/types.js' */

/** A load may finish if it is this quick, or a long drag would show nothing until it stopped. */
const PATIENCE_MS = 200;

const canvas = /** @type {HTMLCanvasElement} */ (byId('frame'));

/** @type {string | undefined} The worker of the last good scene. */
let good;

/** @type {{worker: string, scene: Scene, revision: number} | undefined} The last whose motion has passed too. */
let checked;

/** @type {string | undefined} The worker whose check is awaited. */
let checking;

/** @type {{worker: string, revision: number, isSlow: boolean} | undefined} */
let loading;
let loads = 0;
let isDrawing = false;
let drawnRequest = '';
let selectedInScene = -1;

/** @type {(() => void)[]} */
const awaitingLoad = [];

function frameRequest() {
  if (state.sceneRevision === state.revision) {
    selectedInScene = selectedAt();
  }
  return {frame: state.frame, view: state.heldView ?? state.view, selected: selectedInScene, near: state.near};
}

function showStatus() {
  const hasError = state.problems.some((problem) => problem.isError);
  byId('picture').setAttribute('aria-busy', String(loading !== undefined || checking !== undefined || isDrawing));
  byId('picture-status').textContent = loading?.isSlow ? 'Working…'
    : hasError && state.scene ? 'The text has a mistake. This is the last good picture.' : '';
  byId('no-picture').hidden = state.scene !== undefined || !hasError;
}

/** @param {Shown} shown @param {ImageBitmap} image */
function display(shown, image) {
  if (canvas.width !== image.width || canvas.height !== image.height) {
    Object.assign(canvas, {width: image.width, height: image.height});
  }
  byId('picture').style.setProperty('--aspect', String(image.width / image.height));
  canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(image);
  announce('shown', {shown});
}

/** Asks for one frame at a time, and always for the latest that is wanted. */
async function draw() {
  while (!isDrawing && good !== undefined && JSON.stringify(frameRequest()) !== drawnRequest) {
    const worker = good;
    drawnRequest = JSON.stringify(frameRequest());
    isDrawing = true;
    showStatus();
    const reply = await askScene({op: 'frame'});
    const image = reply && await createImageBitmap(reply.bytes);
    isDrawing = false;
    if (image && worker === good) {
      display(reply, image);
    }
  }
  showStatus();
}

/** @param {string} cause @returns {Problem} */
function problemOf(cause) {
  return {isError: true, cause, hint: '', file: '', line: 0};
}

/** @param {{refused?: string, isOffline?: boolean, problems?: Problem[]}} reply */
function problemsOf(reply) {
  return reply.refused === undefined ? reply.problems ?? [] : reply.isOffline ? [] : [problemOf(reply.refused)];
}

/** @param {string} worker @param {Scene} scene @param {number} revision */
function keepAsChecked(worker, scene, revision) {
  stop(checked?.worker);
  checked = {worker, scene, revision};
}

/**
 * Checks the motion of the scene on show, and goes back to the last that passed if it has a mistake.
 * @param {string} worker @param {Scene} scene @param {number} revision
 */
async function checkMotion(worker, scene, revision) {
  checking = worker;
  const problems = problemsOf(await ask(worker, {op: 'check'}));
  checking = checking === worker ? undefined : checking;
  if (good === worker && problems.some((problem) => problem.isError)) {
    stop(worker);
    good = checked?.worker;
    selectedInScene = -1;
    drawnRequest = '';
    const frame = Math.min(state.frame, (checked?.scene ?? scene).frameCount - 1);
    Object.assign(state, {scene: checked?.scene, sceneRevision: checked?.revision ?? -1, frame});
  } else if (good === worker) {
    keepAsChecked(worker, scene, revision);
  }
  return problems;
}

async function load() {
  stop(loading?.worker);
  const mine = {worker: `scene${++loads}`, revision: state.revision, isSlow: false};
  loading = mine;
  setTimeout(() => {
    mine.isSlow = true;
    if (loading === mine) {
      reloadIfStale();
    }
  }, PATIENCE_MS);
  showStatus();
  const request = {...frameRequest(), selected: selectedAt()};
  /** @type {Reply<{problems: Problem[], isUnchecked: boolean, scene?: Scene, shown?: Shown}>} */
  const reply = await ask(mine.worker, {op: 'load', text: state.text, checksLater: true, ...request});
  const image = reply.refused === undefined && reply.bytes.size > 0 && await createImageBitmap(reply.bytes);
  if (loading !== mine) {
    return;
  }
  loading = undefined;
  if (image && reply.scene && reply.shown) {
    stop(good === checked?.worker ? undefined : good);
    good = mine.worker;
    if (!reply.isUnchecked) {
      keepAsChecked(good, reply.scene, mine.revision);
    }
    selectedInScene = request.selected;
    drawnRequest = JSON.stringify(request);
    const frame = Math.min(state.frame, reply.scene.frameCount - 1);
    Object.assign(state, {scene: reply.scene, sceneRevision: mine.revision, frame});
    display(reply.shown, image);
  } else {
    stop(mine.worker);
    selectedInScene = -1;
  }
  if (mine.revision !== state.revision) {
    load();
    return;
  }
  awaitingLoad.splice(0).forEach((resume) => resume());
  const problems = problemsOf(reply);
  if (good === mine.worker && reply.refused === undefined && reply.isUnchecked && reply.scene) {
    problems.push(...await checkMotion(good, reply.scene, mine.revision));
  }
  if (mine.worker === `scene${loads}`) {
    announce('scene', {problems});
  }
  draw();
}

function reloadIfStale() {
  if (loading === undefined || (loading.isSlow && loading.revision !== state.revision)) {
    load();
  }
  showStatus();
}

/** Waits for any load, and tells whether the scene is that of the text as it is now. */
export async function sceneIsFresh() {
  if (loading) {
    await new Promise((resume) => awaitingLoad.push(() => resume(undefined)));
  }
  return state.sceneRevision === state.revision;
}

/**
 * Asks about the frame and view on show; nothing comes back if the scene is gone.
 * @param {object} request @returns {Promise<any>}
 */
export async function askScene(request) {
  const worker = good;
  const reply = worker && await ask(worker, {...frameRequest(), ...request});
  if (reply && reply.isEmpty && worker === good) {
    // The server stops a worker that has been idle for long.
    stop(good);
    checked = checked?.worker === good ? undefined : checked;
    good = undefined;
    reloadIfStale();
    return await sceneIsFresh() ? askScene(request) : undefined;
  }
  return reply && reply.refused === undefined && !reply.isEmpty ? reply : undefined;
}

on(['text'], reloadIfStale);
on(['frame', 'view', 'selection'], draw);

// The files that a scene names may have changed while the user was in another program.
window.addEventListener('focus', () => loads > 0 && reloadIfStale());
