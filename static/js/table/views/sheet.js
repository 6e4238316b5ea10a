/** The one dialog that every panel opens in. */

import { el, fill, find } from "../../shared/dom.js";
import { iconButton } from "./parts.js";

/** @import { Panel } from "../types.js" */

export class Sheet {
  #dialog = el("dialog", { class: "dialog sheet", "aria-labelledby": "sheet-title" });
  #messages;
  /** @type {Panel | null} */
  #panel = null;

  /**
   * @param {HTMLElement} root
   * @param {import("./messages.js").Messages} messages
   */
  constructor(root, messages) {
    const dialog = this.#dialog;
    this.#messages = messages;
    root.append(dialog);
    dialog.addEventListener("close", () => dialog.open || this.close());
    dialog.addEventListener("keydown", (event) => event.key === "Escape" && this.close());
    dialog.addEventListener("click", ({ target, clientX, clientY }) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      if (
        target === dialog &&
        (clientX < left || clientX > right || clientY < top || clientY > bottom)
      )
        this.close();
    });
  }

  /** @param {Panel} panel A docked one leaves the table playable */
  open(panel) {
    const dialog = this.#dialog;
    this.close();
    this.#panel = panel;
    fill(
      dialog,
      el(
        "div",
        { class: "dialog-header" },
        el("h2", { id: "sheet-title" }, panel.title),
        iconButton("clear", "Close", () => this.close()),
      ),
      el("div", { class: "stack" }, panel.body),
    );
    dialog.toggleAttribute("data-docked", panel.docked ?? false);
    if (panel.docked) dialog.show();
    else {
      this.#messages.moveTo(dialog);
      dialog.showModal();
    }
    this.draw();
    if (panel.docked) find(dialog, "input, button").focus();
  }

  close() {
    this.#panel = null;
    this.#dialog.close();
    this.#messages.moveTo(null);
    this.#dialog.replaceChildren();
  }

  draw() {
    this.#panel?.draw?.();
  }
}
