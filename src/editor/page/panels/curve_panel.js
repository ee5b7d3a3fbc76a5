// The curve editor: which curve, its keys under the mouse and the keyboard, and its blend.

import {freshAnalysis} from '../core/analysis.js';
import {byId, control, element, followDrag, onClick, pointIn, section, setPressed} from '../core/dom.js';
import {gesture, gestureOnSelection, newDrag} from '../core/gestures.js';
import {remark} from '../core/notices.js';
import {clamp, niceStep, roundTo} from '../core/numbers.js';
import {on, state} from '../core/state.js';
import {setPlaying, timeNow} from '../picture/transport.js';
import {drawGraph, drawPlayhead, drawStroke, fitRange, graph, rangeHolds, spanOf, toKey, zoomRange}
  from './curve_graph.js';
import {numberField} from './fields.js';

/** @import {Curve, Vec2} from '../core/types.js' */

const STROKE_TOLERANCE_PX = 5;
const NUDGE_PX = 3;
const ZOOM_PER_PX = 0.0015;
const BLENDS = ['linear', 'step', 'smooth'];

let curveIndex = 0;
let keyIndex = -1;
let draws = false;
let isDragging = false;

/** The name of the curve that the graph's range suits, and the revision at which that was checked. */
let fitted = {name: '', revision: -1};

const curves = () => state.analysis?.curves ?? [];
/** @returns {Curve | undefined} */
const curve = () => curves()[curveIndex];
const plot = () => curve()?.plot ?? state.scene?.plots[curve()?.name ?? ''];
const duration = () => state.scene ? state.scene.frameCount / state.scene.fps : 1;

/** @param {object} request */
function changeCurve(request) {
  return gesture(() => curve() && {at: curve()?.at, ...request});
}

/** The statement of a key; none where a `repeat` or an `if` makes the keys. @param {number} index */
function writtenKey(index) {
  if (curve()?.keys.length !== plot()?.keys.length) {
    remark('These keys are made by a repeat or a condition, so they are left as they are. Change them in the text.');
    return undefined;
  }
  return curve()?.keys[index];
}

/**
 * A key stays between its neighbours. If only one of its numbers is an expression, the other moves.
 * @param {number} index @param {number | null} time @param {number | null} value @param {string} [merge]
 */
function moveKey(index, time, value, merge) {
  return gesture(() => {
    const keys = plot()?.keys ?? [];
    const written = writtenKey(index);
    const gap = niceStep(spanOf(1)[0]);
    const [earliest, latest] = [(keys[index - 1]?.[0] ?? -Infinity) + gap, (keys[index + 1]?.[0] ?? Infinity) - gap];
    const values = [time === null || earliest > latest ? null : roundTo(clamp(time, earliest, latest), 1e-9), value];
    const locked = written?.values.filter((field) => field.number === undefined) ?? [];
    if (written && locked.length === 1 && !values.includes(null)) {
      remark(`${locked[0].text} is an expression, so it is left as it is. Change it in the text.`);
      values[written.values.indexOf(locked[0])] = null;
    }
    return written && {gesture: 'set', at: written.at, values};
  }, merge);
}

/** @param {Vec2} key */
async function addKey([time, value]) {
  if (await changeCurve({gesture: 'add_key', time, value})) {
    await freshAnalysis();
    chooseKey(curve()?.keys.findIndex((key) => key.values[0].number === time) ?? -1);
  }
}

function addKeyAtPlayhead() {
  const points = plot()?.graph ?? [];
  const time = roundTo(timeNow(), 0.001);
  const near = points.find((point) => point[0] >= time) ?? points.at(-1);
  addKey([time, roundTo(near?.[1] ?? 0, niceStep(spanOf(1)[1]))]);
}

function deleteKey() {
  const index = keyIndex;
  if (plot()?.keys.length === 1) {
    remark('A curve needs at least one key.');
  } else if (index >= 0) {
    gesture(() => writtenKey(index) && {gesture: 'remove', at: writtenKey(index)?.at});
    chooseKey(-1);
  }
}

/** @param {number} index */
function chooseKey(index) {
  keyIndex = index;
  render();
}

/** @param {PointerEvent} press @param {number} index */
function dragKey(press, index) {
  const merge = newDrag();
  const [time, value] = plot()?.keys[index] ?? [0, 0];
  const start = toKey(pointIn(graph, press));
  const steps = spanOf(1).map(niceStep);
  isDragging = true;
  chooseKey(index);
  followDrag(press, (event) => {
    const now = toKey(pointIn(graph, event));
    moveKey(index, now[0] === start[0] ? time : roundTo(time + now[0] - start[0], steps[0]),
      now[1] === start[1] ? value : roundTo(value + now[1] - start[1], steps[1]), merge);
  }, () => {
    isDragging = false;
    fitted.revision = -1;
    render();
  });
}

/** Going back over a stroke draws that stretch anew. @param {PointerEvent} press */
function drawFreehand(press) {
  let last = pointIn(graph, press);
  const values = new Map([toKey(last)]);
  const stroke = () => [...values].sort((a, b) => a[0] - b[0]);
  followDrag(press, (event) => {
    const point = pointIn(graph, event);
    const steps = Math.ceil(Math.abs(point[0] - last[0])) || 1;
    for (let step = 1; step <= steps; step++) {
      const [x, y] = last.map((from, axis) => from + (point[axis] - from) * step / steps);
      values.set(...toKey([x, y]));
    }
    last = point;
    drawStroke(stroke());
  }, async (wasDrag) => {
    if (wasDrag) {
      keyIndex = -1;
      await changeCurve({gesture: 'draw_curve', points: stroke(), tolerance: spanOf(STROKE_TOLERANCE_PX)[1]});
    }
    drawStroke([]);
  });
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const keys = plot()?.keys ?? [];
  const [time, value] = keys[keyIndex] ?? [];
  const [across, up] = spanOf(NUDGE_PX * (event.shiftKey ? 5 : 1)).map(niceStep);
  /** @type {Record<string, (() => unknown) | undefined>} */
  const actions = {
    PageUp: () => chooseKey(Math.max(keyIndex - 1, 0)),
    PageDown: () => chooseKey(Math.min(keyIndex + 1, keys.length - 1)),
    Delete: deleteKey,
    Backspace: deleteKey,
    ...(time !== undefined && {
      ArrowLeft: () => moveKey(keyIndex, roundTo(time - across, 1e-9), null),
      ArrowRight: () => moveKey(keyIndex, roundTo(time + across, 1e-9), null),
      ArrowUp: () => moveKey(keyIndex, null, roundTo(value + up, 1e-9)),
      ArrowDown: () => moveKey(keyIndex, null, roundTo(value - up, 1e-9)),
    }),
  };
  if (actions[event.key]) {
    event.preventDefault();
    actions[event.key]?.();
  }
}

function buildKeyFields() {
  const fields = [
    numberField('Time of the key', 0.05, () => curve()?.keys[keyIndex]?.values[0],
      (time) => moveKey(keyIndex, time, null)),
    numberField('Value of the key', 1, () => curve()?.keys[keyIndex]?.values[1],
      (value) => moveKey(keyIndex, null, value)),
  ];
  byId('key-fields').append(...['Time', 'Value'].map((label, i) =>
    element('label', {class: 'unit'}, label, fields[i].node)));
  return () => fields.forEach(({update}) => update());
}

function renderControls() {
  const names = curves().map(({name}) => name);
  const chooser = control('curve-name');
  section(chooser, names, () => chooser.append(...names.map((name, value) => element('option', {value}, name))));
  chooser.value = String(curveIndex);
  BLENDS.forEach((blend) => setPressed(byId(`blend-${blend}`), curve()?.blend === blend));
  setPressed(byId('curve-keys'), !draws);
  setPressed(byId('curve-draw'), draws);
  control('curve-loop').checked = curve()?.loops ?? false;
  graph.classList.toggle('draws', draws);
  const key = curve()?.keys[keyIndex];
  control('delete-key').disabled = !key;
  byId('graph-hint').textContent =
    draws ? 'Draw from left to right.' : key ? '' : 'Drag a key. Double-click adds one.';
  section(byId('key-fields'), key?.values.map(({number}) => number === undefined) ?? null,
    () => key && buildKeyFields());
}

function render() {
  curveIndex = clamp(curveIndex, 0, Math.max(curves().length - 1, 0));
  const [shown, drawn] = [curve(), plot()];
  byId('no-curves').hidden = shown !== undefined;
  byId('curve-editor').hidden = shown === undefined;
  if (!shown || state.tab !== 'curves') {
    return;
  }
  renderControls();
  if (!drawn) {
    byId('graph-content').replaceChildren();
    byId('graph-hint').textContent = 'No graph: it has a mistake, is unused, or has over 1,000 keys.';
    return;
  }
  if (!isDragging && (fitted.name !== shown.name || (fitted.revision !== state.revision && !rangeHolds(drawn)))) {
    fitRange(drawn, duration());
  }
  fitted = {name: shown.name, revision: state.revision};
  drawGraph(drawn, shown.loops, keyIndex);
  drawPlayhead(timeNow());
}

/** Shows the curve that a gesture adds. @param {() => Promise<boolean>} add */
async function showAdded(add) {
  const before = new Set(curves().map(({name}) => name));
  const wasAdded = await add();
  if (wasAdded) {
    await freshAnalysis();
    curveIndex = curves().findIndex(({name}) => !before.has(name));
    chooseKey(-1);
  }
  return wasAdded;
}

/** Gives the selected joint a new rotation curve, and plays it. */
export async function turnByCurve() {
  if (!state.analysis?.selection) {
    remark('Select a joint first, by a click on one of its shapes.');
  }
  const wasAdded =
    await showAdded(() => gestureOnSelection({gesture: 'rotation_curve', axis: control('curve-axis').value}));
  setPlaying(wasAdded || state.isPlaying);
  return wasAdded;
}

graph.addEventListener('pointerdown', (press) => {
  const index = /** @type {Element} */ (press.target).getAttribute('data-index');
  if (press.button !== 0) {
    return;
  }
  if (draws) {
    drawFreehand(press);
  } else if (index !== null) {
    dragKey(press, Number(index));
  } else {
    chooseKey(-1);
  }
});
graph.addEventListener('dblclick', (event) => !draws && keyIndex < 0 && addKey(toKey(pointIn(graph, event))));
graph.addEventListener('keydown', pressKey);
graph.addEventListener('wheel', (event) => {
  event.preventDefault();
  zoomRange(event.shiftKey ? 0 : 1, Math.exp((event.deltaY + event.deltaX) * ZOOM_PER_PX), pointIn(graph, event));
  render();
}, {passive: false});

byId('curve-name').addEventListener('change', () => {
  curveIndex = Number(control('curve-name').value);
  chooseKey(-1);
});
for (const [id, drawsFreehand] of /** @type {const} */ ([['curve-keys', false], ['curve-draw', true]])) {
  onClick(id, () => {
    draws = drawsFreehand;
    chooseKey(-1);
  });
}
BLENDS.forEach((blend) => onClick(`blend-${blend}`, () => changeCurve({gesture: 'blend', blend})));
onClick('curve-loop', () => changeCurve({gesture: 'loop', loops: control('curve-loop').checked}));
onClick('add-key', addKeyAtPlayhead);
onClick('delete-key', deleteKey);
onClick('fit-graph', () => {
  fitted.name = '';
  render();
});
onClick('new-curve', () => showAdded(() => gesture(() => ({gesture: 'new_curve'}))));
onClick('rotation-curve', turnByCurve);
on(['analysis', 'scene', 'tab'], render);
on(['frame'], () => state.tab === 'curves' && drawPlayhead(timeNow()));
new ResizeObserver(render).observe(graph);
