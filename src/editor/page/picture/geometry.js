// Vectors, and the camera's projection to the picture as it lies on the page.

/** @import {Camera, Vec2, Vec3} from '../core/types.js' */

const NEAR_M = 0.01;

/** @param {Vec3} a @param {Vec3} b @param {number} [factor] @returns {Vec3} a + factor b */
export function add(a, b, factor = 1) {
  return [a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]];
}

/** @param {Vec3} v @param {number} factor */
export function scale(v, factor) {
  return add([0, 0, 0], v, factor);
}

/** @param {Vec3} a @param {Vec3} b */
export function dot(a, b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** @param {Vec3} a @param {Vec3} b @returns {Vec3} */
export function cross(a, b) {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** @param {Vec3} v */
export function unit(v) {
  return scale(v, 1 / (Math.hypot(...v) || 1));
}

/**
 * How many pixels a metre covers at a point, in a picture that wide.
 * @param {Camera} camera @param {Vec3} point @param {number} width
 */
export function pixelsPerMetre(camera, point, width) {
  const depth = dot(add(point, camera.eye, -1), camera.ahead);
  return camera.orthoWidth > 0 ? width / camera.orthoWidth : width * camera.focal / Math.max(depth, NEAR_M);
}

/**
 * Nothing for a point behind the camera.
 * @param {Camera} camera @param {Vec3} point @param {number} width @returns {Vec2 | undefined}
 */
export function project(camera, point, width) {
  const seen = add(point, camera.eye, -1);
  if (dot(seen, camera.ahead) < NEAR_M) {
    return undefined;
  }
  const pixels = pixelsPerMetre(camera, point, width);
  const height = width * camera.height / camera.width;
  return [width / 2 + pixels * dot(seen, camera.right), height / 2 - pixels * dot(seen, camera.up)];
}

/** The `points` of an SVG polyline. @param {(Vec2 | undefined)[]} points */
export function polyline(points) {
  return points.flatMap((point) => point ? [`${point[0].toFixed(1)},${point[1].toFixed(1)}`] : []).join(' ');
}
