// Draws a curve's graph, and maps between its times and values and the page's pixels.

import {byId, graphic} from '../core/dom.js';
import {niceStep, roundTo} from '../core/numbers.js';
import {polyline} from '../picture/geometry.js';

/** @import {Plot, Vec2} from '../core/types.js' */

const MARGIN_PX = {left: 44, right: 14, top: 10, bottom: 22};
const GRID_PX = [60, 18];
const MOST_REPEATS = 100;

/** The share of the keys' range that is left free above and below them. */
const HEAD_ROOM = 0.35;

export const graph = byId('graph');

/** The times and the values in view. */
let range = {low: [0, -1], high: [1, 1]};

/** The pixels at which the range begins and ends, along each axis. */
function edges() {
  return {
    low: [MARGIN_PX.left, graph.clientHeight - MARGIN_PX.bottom],
    high: [graph.clientWidth - MARGIN_PX.right, MARGIN_PX.top],
  };
}

/** @param {Vec2} point @param {typeof range} from @param {typeof range} to @returns {Vec2} */
function mapped(point, from, to) {
  const [x, y] = point.map((value, axis) => to.low[axis] +
    (value - from.low[axis]) / (from.high[axis] - from.low[axis]) * (to.high[axis] - to.low[axis]));
  return [x, y];
}

/** @param {Vec2} key */
export function toPixels(key) {
  return mapped(key, range, edges());
}

/** What that many pixels span: a time, and a value. @param {number} pixels */
export function spanOf(pixels) {
  const {low, high} = edges();
  return [0, 1].map((axis) =>
    pixels * (range.high[axis] - range.low[axis]) / Math.max(Math.abs(high[axis] - low[axis]), 1));
}

/** Rounded to no more digits than a pixel tells. @param {Vec2} point @returns {Vec2} */
export function toKey(point) {
  const [time, value] = mapped(point, edges(), range);
  const [timeStep, valueStep] = spanOf(1).map(niceStep);
  return [roundTo(time, timeStep), roundTo(value, valueStep)];
}

/** @param {Plot} plot @param {number} duration Of the scene. */
export function fitRange({keys}, duration) {
  const values = keys.map((key) => key[1]);
  const [least, most] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const room = HEAD_ROOM * (most - least) || Math.max(Math.abs(most), 1);
  const [first, last] = [Math.min(keys[0][0], 0), keys[keys.length - 1][0]];
  const end = Math.max(last + 0.1 * (last - first), Math.min(duration, 2 * last)) || duration;
  range = {low: [first, least - room], high: [Math.max(end, first + 1e-3), most + room]};
}

/** @param {Plot} plot */
export function rangeHolds({keys}) {
  return keys.every((key) => key.every((value, axis) => value >= range.low[axis] && value <= range.high[axis]));
}

/** @param {number} axis @param {number} factor @param {Vec2} about In pixels. */
export function zoomRange(axis, factor, about) {
  const centre = mapped(about, edges(), range)[axis];
  for (const end of [range.low, range.high]) {
    end[axis] = centre + (end[axis] - centre) * factor;
  }
}

/** @param {number} axis */
function gridLines(axis) {
  const {low, high} = edges();
  const step = niceStep(spanOf(GRID_PX[axis])[axis]);
  const first = Math.ceil(range.low[axis] / step);
  return Array.from({length: Math.floor(range.high[axis] / step) - first + 1}, (_, i) => {
    const value = roundTo((first + i) * step, step);
    const [x, y] = toPixels([value, value]);
    const kind = value === 0 ? 'grid zero' : 'grid';
    return axis === 0
      ? [graphic('path', {class: kind, d: `M${x} ${low[1]}V${high[1]}`}),
        graphic('text', {x, y: low[1] + 15, 'text-anchor': 'middle'}, `${value} s`)]
      : [graphic('path', {class: kind, d: `M${low[0]} ${y}H${high[0]}`}),
        graphic('text', {x: low[0] - 8, y: y + 4, 'text-anchor': 'end'}, String(value))];
  }).flat();
}

/** Outside its keys a curve repeats, or holds its end values. @param {Plot} plot @param {boolean} loops */
function beyondKeys({keys, graph: points}, loops) {
  const [first, last] = [keys[0], keys[keys.length - 1]];
  const period = last[0] - first[0];
  /** @type {Vec2[][]} */
  const lines = [];
  if (!loops || period === 0) {
    lines.push([[range.low[0], first[1]], first], [last, [range.high[0], last[1]]]);
  } else {
    const from = Math.floor((range.low[0] - first[0]) / period);
    for (let n = from; first[0] + n * period < range.high[0] && n < from + MOST_REPEATS; n++) {
      lines.push(points.map(([time, value]) => [time + n * period, value]));
    }
  }
  return lines.map((line) => graphic('polyline', {class: 'beyond', points: polyline(line.map(toPixels))}));
}

/** @param {Plot} plot @param {boolean} loops @param {number} chosen A key's index. */
export function drawGraph(plot, loops, chosen) {
  const keys = plot.keys.map(toPixels).map(([cx, cy], index) =>
    graphic('circle', {class: index === chosen ? 'key chosen' : 'key', cx, cy, r: 5, 'data-index': index}));
  byId('graph-content').replaceChildren(...gridLines(0), ...gridLines(1), ...beyondKeys(plot, loops),
    graphic('polyline', {class: 'curve', points: polyline(plot.graph.map(toPixels))}), ...keys);
}

/** @param {number} time */
export function drawPlayhead(time) {
  const {low, high} = edges();
  byId('playhead').setAttribute('d', `M${toPixels([time, 0])[0]} ${low[1]}V${high[1]}`);
}

/** @param {Vec2[]} keys */
export function drawStroke(keys) {
  byId('stroke').setAttribute('points', polyline(keys.map(toPixels)));
}
