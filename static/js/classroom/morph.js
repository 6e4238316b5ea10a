/** Brings elements up to date in place, so that focus, typing and running animations survive. */

/** @import { Child } from "../shared/dom.js" */

import { el } from "../shared/dom.js";

/**
 * Makes an element's children like the given ones. One whose `data-key` differs is replaced, and
 * what is inside one with `data-own` is left to whoever mounted something there.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function morph(parent, ...children) {
  morphChildren(parent, [...el("div", {}, ...children).childNodes]);
}

/**
 * @param {Element} parent
 * @param {ChildNode[]} wanted
 */
function morphChildren(parent, wanted) {
  const present = [...parent.childNodes];
  for (const [index, node] of wanted.entries()) {
    const old = present[index];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName || keyOf(old) !== keyOf(node)) old.replaceWith(node);
    else if (old instanceof Element && node instanceof Element) morphElement(old, node);
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  }
  for (const extra of present.slice(wanted.length)) extra.remove();
}

/**
 * @param {Element} old
 * @param {Element} wanted
 */
function morphElement(old, wanted) {
  if (old.hasAttribute("data-own")) return;
  for (const name of old.getAttributeNames()) {
    // Whether a <details> is open is up to the reader.
    if (!wanted.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, [...wanted.childNodes]);
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof Element ? node.getAttribute("data-key") : null;
}
