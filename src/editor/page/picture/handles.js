// The handles that move, turn and size the selected part in the picture.

import {byId, followDrag, graphic, pointIn, setPressed} from '../core/dom.js';
import {gesture, newDrag} from '../core/gestures.js';
import {niceStep, roundTo} from '../core/numbers.js';
import {announce, on, state} from '../core/state.js';
import {add, cross, dot, pixelsPerMetre, polyline, project, unit} from './geometry.js';
import {partChange, partValue} from './part_values.js';
import {sceneIsFresh} from './scene.js';
import {setPlaying} from './transport.js';
import {holdView, releaseView} from './view.js';

/** @import {Camera, Tool, Vec2, Vec3} from '../core/types.js' */

const HANDLE_PX = 62;
const SHORTEST_HANDLE_PX = 12;
const RING_SEGMENTS = 48;
const LEAST_SIZE = 0.005;

/** A ring that is seen more nearly edge-on than this is turned by a straight drag. */
const EDGE_ON = 0.2;

/** @type {Tool[]} */
const TOOLS = ['move', 'turn', 'size'];
const picture = byId('picture');

/** @param {Camera} camera @param {Vec3} point */
function onPage(camera, point) {
  return project(camera, point, picture.clientWidth);
}

/** @typedef {{camera: Camera, origin: Vec3, centre: Vec2, direction: Vec3, reach: number}} Grip */

/** The pixels that one unit along the axis covers. @param {Grip} grip @returns {Vec2} */
function pixelsAlong({camera, origin, centre, direction, reach}) {
  const units = reach / (Math.hypot(...direction) || 1);
  const tip = onPage(camera, add(origin, direction, units)) ?? centre;
  return [(tip[0] - centre[0]) / units, (tip[1] - centre[1]) / units];
}

/**
 * The degrees that the pointer has gone round the axis, followed from move to move.
 * @param {Grip} grip @param {Vec2} from @returns {(to: Vec2) => number}
 */
function followTurn({camera, centre, direction}, from) {
  const axis = unit(direction);
  const facing = -dot(axis, camera.ahead);
  if (Math.abs(facing) < EDGE_ON) {
    const nearSide = cross(camera.ahead, axis);
    const [right, down] = [dot(nearSide, camera.right), -dot(nearSide, camera.up)];
    return (to) => (right * (to[0] - from[0]) + down * (to[1] - from[1])) / HANDLE_PX * 180 / Math.PI;
  }
  /** @param {Vec2} point */
  const angleOf = (point) => Math.atan2(centre[1] - point[1], point[0] - centre[0]);
  let turn = 0;
  return (to) => {
    const step = angleOf(to) - angleOf(from) - turn;
    turn += Math.atan2(Math.sin(step), Math.cos(step));
    return Math.sign(facing) * turn * 180 / Math.PI;
  };
}

/**
 * From the pointer's place to the new number.
 * @param {Tool} tool @param {Grip} grip @param {number} start @param {Vec2} from
 * @returns {(to: Vec2) => number}
 */
function followPointer(tool, grip, start, from) {
  if (tool === 'turn') {
    const turn = followTurn(grip, from);
    return (to) => roundTo(start + turn(to), 1);
  }
  const [x, y] = pixelsAlong(grip);
  const pixels = Math.hypot(x, y);
  /** @param {Vec2} to */
  const gone = (to) => (x * (to[0] - from[0]) + y * (to[1] - from[1])) / pixels;
  if (tool === 'move') {
    return (to) => roundTo(start + gone(to) / pixels, niceStep(0.5 / pixels));
  }
  const base = Math.max(start, LEAST_SIZE);
  return (to) => roundTo(base * 2 ** (gone(to) / HANDLE_PX), niceStep(base / 100));
}

/** @param {PointerEvent} press @param {number} axis @param {Grip} grip @param {number} start */
function drag(press, axis, grip, start) {
  setPlaying(false);
  holdView();
  const tool = state.tool;
  const merge = newDrag();
  const valueAt = followPointer(tool, grip, start, pointIn(picture, press));
  let last = Promise.resolve(true);
  followDrag(press, (event) => {
    const value = valueAt(pointIn(picture, event));
    last = gesture(({selection}) => partChange(selection, tool, axis, value), merge);
  }, () => last.then(sceneIsFresh).then(releaseView));
}

/** @param {Grip} grip */
function ring({camera, origin, direction, reach}) {
  const axis = unit(direction);
  const first = unit(cross(axis, Math.abs(axis[1]) < 0.9 ? [0, 1, 0] : [1, 0, 0]));
  const second = cross(axis, first);
  const points = Array.from({length: RING_SEGMENTS + 1}, (_, i) => {
    const angle = 2 * Math.PI * i / RING_SEGMENTS;
    return onPage(camera, add(add(origin, first, reach * Math.cos(angle)), second, reach * Math.sin(angle)));
  });
  return ['grip', 'line'].map((kind) => graphic('polyline', {class: kind, points: polyline(points)}));
}

/** None for an axis that points at the camera. @param {Grip} grip @param {boolean} isSquare */
function arrow({camera, origin, centre, direction, reach}, isSquare) {
  const tip = onPage(camera, add(origin, unit(direction), reach)) ?? centre;
  if (Math.hypot(tip[0] - centre[0], tip[1] - centre[1]) < SHORTEST_HANDLE_PX) {
    return [];
  }
  const degrees = Math.atan2(tip[1] - centre[1], tip[0] - centre[0]) * 180 / Math.PI;
  const points = polyline([centre, tip]);
  const outerHalf = polyline([[(centre[0] + tip[0]) / 2, (centre[1] + tip[1]) / 2], tip]);
  return [
    graphic('polyline', {class: 'grip', points: outerHalf}),
    graphic('polyline', {class: 'line', points}),
    graphic('path', {
      class: 'tip',
      d: isSquare ? 'M-5-5h10v10h-10z' : 'M-5-6L9 0L-5 6z',
      transform: `translate(${tip}) rotate(${degrees})`,
    }),
  ];
}

/** @param {number} axis @param {Grip} grip */
function handle(axis, grip) {
  const selection = state.analysis?.selection;
  const value = selection && partValue(selection, state.tool, axis);
  if (!value) {
    return [];
  }
  const isLocked = value.field.number === undefined;
  const group = graphic('g', {class: `handle axis-${'xyz'[axis]}${isLocked ? ' locked' : ''}`},
    graphic('title', {}, `${value.word || selection.word} ${'xyz'[axis]}: ${value.field.text}`),
    ...(state.tool === 'turn' ? ring(grip) : arrow(grip, state.tool === 'size')));
  group.addEventListener('pointerdown', (press) => {
    if (press.button === 0) {
      drag(press, axis, grip, value.field.number ?? 0);
    }
  });
  return [group];
}

function render() {
  const {camera, handles} = state.shown ?? {};
  const centre = camera && handles && onPage(camera, handles.origin);
  TOOLS.forEach((tool) => setPressed(byId(`tool-${tool}`), tool === state.tool));
  byId('part-tools').hidden = !centre;
  if (!centre) {
    byId('handles').replaceChildren();
    return;
  }
  const {origin} = handles;
  const reach = HANDLE_PX / pixelsPerMetre(camera, origin, picture.clientWidth);
  const lines = handles.lines.map((ends) =>
    graphic('polyline', {class: 'outline', points: polyline(ends.map((end) => onPage(camera, end)))}));
  const grips = handles[state.tool].flatMap((direction, axis) =>
    handle(axis, {camera, origin, centre, direction, reach}));
  byId('handles').replaceChildren(
    ...(state.isPlaying ? [] : [...lines, ...grips]),
    graphic('circle', {class: 'origin', cx: centre[0], cy: centre[1], r: 4}));
}

/** @param {Tool} tool */
export function chooseTool(tool) {
  announce('tool', {tool});
}

TOOLS.forEach((tool) => byId(`tool-${tool}`).addEventListener('click', () => chooseTool(tool)));
on(['shown', 'tool', 'analysis', 'frame'], render);
new ResizeObserver(render).observe(picture);
