/** Written by scripts/frame-types from the Python types. Don't edit it. */

/**
 * @typedef {object} Axis
 * @property {number} low
 * @property {number} high
 * @property {[number, string][]} ticks
 */

/**
 * @typedef {object} Bars
 * @property {string} summary
 * @property {string} title
 * @property {"bars"} kind
 * @property {string[]} labels
 * @property {number[]} values
 * @property {string[]} texts
 * @property {number[]} expected
 * @property {string[]} tones
 * @property {Mark[]} marks
 */

/**
 * @typedef {object} Branch
 * @property {string[]} cells
 * @property {string} ways
 * @property {string} tone
 */

/**
 * @typedef {object} Dots
 * @property {string} summary
 * @property {string} title
 * @property {"dots"} kind
 * @property {Axis} axis
 * @property {number[][]} stacks
 * @property {Mark[]} marks
 */

/**
 * @typedef {object} Lines
 * @property {string} summary
 * @property {string} title
 * @property {"lines"} kind
 * @property {Series[]} series
 * @property {Axis} axis
 * @property {Axis} up
 * @property {number} lap
 * @property {number[]} at
 */

/**
 * @typedef {object} Mark
 * @property {number} at
 * @property {string} label
 * @property {string} tone
 */

/**
 * @typedef {object} Series
 * @property {number[]} values
 * @property {string} tone
 * @property {string} name
 * @property {boolean} dashed
 */

/**
 * @typedef {object} Span
 * @property {string} label
 * @property {string} note
 * @property {string} tone
 * @property {number} low
 * @property {number} high
 * @property {number} value
 * @property {number | null} ring
 */

/**
 * @typedef {object} Spans
 * @property {string} summary
 * @property {string} title
 * @property {"spans"} kind
 * @property {Axis} axis
 * @property {Span[]} rows
 * @property {Mark[]} marks
 */

/**
 * @typedef {object} Tree
 * @property {"tree"} kind
 * @property {string} summary
 * @property {string[]} heads
 * @property {Branch[]} branches
 */

/** @typedef {Dots | Bars | Spans | Lines | Tree} Chart */

export {};
