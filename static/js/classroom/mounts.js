/** Fills the blocks that have a life of their own: the felt, the strategy builder and templates. */

import { el, find } from "../shared/dom.js";

/** @import { Send } from "./link.js" */
/** @typedef {{mode: "play" | "watch", send: Send}} Setting */
/** @typedef {(element: HTMLElement, setting: Setting, signal: AbortSignal) => unknown} Mount */

/** @type {Map<HTMLElement, AbortController>} */
const mounted = new Map();
/** @type {Map<string, Promise<unknown>>} */
const styles = new Map();

/** @param {string} id */
function copyOf(id) {
  const template = /** @type {HTMLTemplateElement} */ (find(document, `#${id}`));
  return document.importNode(template.content, true);
}

/** @param {string} id A template of <link> elements */
function loadStyles(id) {
  if (!styles.has(id)) {
    const links = [...copyOf(id).querySelectorAll("link")];
    const loads = links.map(
      (link) =>
        new Promise((settle) => {
          link.onload = link.onerror = settle;
        }),
    );
    document.head.append(...links);
    styles.set(id, Promise.all(loads));
  }
  return styles.get(id);
}

/** @param {HTMLElement} element */
function offerReload(element) {
  const retry = el("button", { class: "button", onclick: () => location.reload() }, "Reload");
  element.append(el("p", { class: "notice error" }, "This part could not be loaded. ", retry));
}

/** @type {Record<string, Mount>} */
const MOUNTS = {
  invitation: (element) => element.append(copyOf("invitation")),

  async felt(element, { mode }, signal) {
    const code = element.dataset.key ?? "";
    if (mode === "watch") {
      const [large] = await Promise.all([import("../tv/felt.js"), loadStyles("felt-styles")]);
      if (!signal.aborted) signal.onabort = large.mountLargeFelt(element, { code });
      return;
    }
    const [table] = await Promise.all([import("../table/mount.js"), loadStyles("felt-styles")]);
    if (signal.aborted) return;
    element.append(copyOf("felt-markup"));
    const layout = JSON.parse(element.dataset.layout ?? "null");
    signal.onabort = table.mountTable(element, { code, mode, layout });
  },

  async builder(element, { send }, signal) {
    await new Promise((opened) => element.addEventListener("toggle", opened, { once: true }));
    const [lab] = await Promise.all([import("../lab/builder.js"), loadStyles("builder-styles")]);
    let source = "";
    const submit = async () => {
      if (!(await send({ type: element.dataset.type ?? "", value: source }))) return;
      element.removeAttribute("open");
      window.scrollTo(0, 0);
    };
    const holder = el("div");
    const use = el("button", { class: "button primary", onclick: submit }, "Use this system");
    element.append(holder, use);
    const builder = await lab.mountBuilder(holder, {
      source: element.dataset.source,
      onChange(strategy) {
        source = strategy?.source ?? "";
        use.disabled = !strategy;
      },
    });
    signal.onabort = builder.unmount;
  },

  async dice_log(element) {
    const { mountRealDice } = await import("./real-dice.js");
    element.append(copyOf("dice-log"));
    mountRealDice(/** @type {HTMLFormElement} */ (find(element, "form")));
  },
};

/**
 * Call after each drawing.
 * @param {Setting} setting
 */
export function tendMounts(setting) {
  for (const [element, lifetime] of mounted) {
    if (element.isConnected) continue;
    lifetime.abort();
    mounted.delete(element);
  }
  for (const element of document.querySelectorAll("[data-own]")) {
    const mount = MOUNTS[element.getAttribute("data-own") ?? ""];
    if (!mount || !(element instanceof HTMLElement) || mounted.has(element)) continue;
    const lifetime = new AbortController();
    mounted.set(element, lifetime);
    Promise.resolve(mount(element, setting, lifetime.signal)).catch(() => offerReload(element));
  }
}
