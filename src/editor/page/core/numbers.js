// Numbers that read well in a scene's text.

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** The least of 1, 2 and 5 times a power of ten that is at least that. @param {number} least */
export function niceStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** @param {number} value @param {number} step */
export function roundTo(value, step) {
  return Number((Math.round(value / step) * step).toPrecision(12));
}
