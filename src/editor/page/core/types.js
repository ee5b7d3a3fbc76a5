// The shapes of what the server says. Places in the text are indices into its string.

/** @typedef {[number, number, number]} Vec3 */
/** @typedef {[number, number]} Vec2 */

/**
 * A value as it is written. One with nothing but its text is an expression.
 * @typedef {{text: string, number?: number, color?: string, word?: string, string?: string}} Field
 */

/** @typedef {Record<string, Field[] | undefined>} Fields The values of a block's statements. */
/** @typedef {number | string | {string: string} | null} NewValue Null leaves a value as it is. */

/**
 * @typedef {object} Part
 * @property {number} at
 * @property {'creature' | 'actor' | 'joint' | 'shape'} role
 * @property {string} word
 * @property {string} name
 * @property {number} depth
 */

/** @typedef {{at: number, name: string, gait: string, hasLegs: boolean, fields: Fields}} Creature */

/**
 * @typedef {Part & {
 *   line: number, fields: Fields, sizes?: Field[], creature?: Creature, isBuiltin?: boolean,
 *   holder?: string
 * }} Selection The holder is the joint that new parts would go into.
 */

/** @typedef {{at: number, name: string, value: Field, rules: Fields}} Param */
/** @typedef {{keys: Vec2[], graph: Vec2[]}} Plot */

/**
 * @typedef {object} Curve
 * @property {number} at
 * @property {string} name
 * @property {string} blend
 * @property {boolean} loops
 * @property {{at: number, values: Field[]}[]} keys
 * @property {Plot} [plot] Only if the text alone gives every key.
 */

/**
 * @typedef {object} Analysis
 * @property {boolean} isSound Free of mistakes of syntax.
 * @property {[number, number, string][]} styles
 * @property {Part[]} parts
 * @property {Param[]} params
 * @property {Curve[]} curves
 * @property {{word?: string, values?: string, help?: string, part?: number}} cursor
 * @property {Selection} [selection]
 * @property {string[]} builtins
 * @property {{word: string, help: string}[]} gaits
 */

/**
 * @typedef {object} Problem
 * @property {boolean} isError
 * @property {string} cause
 * @property {string} hint
 * @property {string} file
 * @property {number} line
 * @property {number} [from] Only in the edited file.
 * @property {number} [to]
 */

/**
 * @typedef {object} Scene
 * @property {number} frameCount
 * @property {number} fps
 * @property {{name: string, at: number}[]} actors
 * @property {Record<string, Plot | undefined>} plots
 */

/**
 * @typedef {object} Camera
 * @property {Vec3} eye
 * @property {Vec3} target
 * @property {Vec3} right
 * @property {Vec3} up
 * @property {Vec3} ahead
 * @property {number} focal In image widths.
 * @property {number} orthoWidth 0 for perspective.
 * @property {number} width
 * @property {number} height
 */

/**
 * The user's own view. Its eye is at `offset` from its target, which is `pan` from that of the
 * scene's camera unless it is fixed.
 * @typedef {{offset: Vec3, pan: Vec3, target?: Vec3}} View
 */

/** @typedef {'move' | 'turn' | 'size'} Tool */

/**
 * The selected part in world space, with three axes for each tool.
 * @typedef {Record<Tool, Vec3[]> & {
 *   actor: string, origin: Vec3, lines: [Vec3, Vec3][], color?: string,
 *   joint?: {name: string, place: Vec3, depth: number, bodyHeight: number}
 * }} Handles
 */

/**
 * @typedef {object} Shown
 * @property {number} frame
 * @property {Camera} camera
 * @property {Vec3} sceneTarget
 * @property {Record<string, Vec3>} markers
 * @property {Handles} [handles]
 */

/** @typedef {{from: number, to: number, text: string}} Edit */

export {};
