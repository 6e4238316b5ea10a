/** Buttons that copy a field's text. */

import { find } from "../shared/dom.js";

/**
 * Reveals each `button[data-copies=ID]`, which is hidden until it can work.
 * @param {ParentNode} root
 */
export function enableCopying(root) {
  for (const button of root.querySelectorAll("button")) {
    const field = button.dataset.copies && find(root, `#${button.dataset.copies}`);
    if (!(field instanceof HTMLInputElement)) continue;
    button.hidden = false;
    button.addEventListener("click", () => {
      field.select();
      // The clipboard API doesn't exist over plain HTTP.
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    });
  }
}
