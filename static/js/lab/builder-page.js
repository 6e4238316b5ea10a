import { el, fill, find } from "../shared/dom.js";
import { mountBuilder } from "./builder.js";
import { linkedSettings, linkTo } from "./links.js";
import { shelve } from "./shelf.js";

const root = find(document, "[data-builder]");
const [tryIt, save] = [find(document, "[data-try]"), find(document, "[data-save]")];

/** @type {import("./strategy-api.js").Strategy | null} */
let current = null;

/** @param {typeof current} strategy */
function onChange(strategy) {
  current = strategy;
  for (const button of [tryIt, save]) button.toggleAttribute("disabled", !strategy);
  // Kept in the address, the strategy survives a reload and can be sent to someone.
  if (strategy)
    history.replaceState(
      null,
      "",
      linkTo(location.pathname, new URLSearchParams({ own: strategy.source })),
    );
}

tryIt.addEventListener("click", () => {
  if (!current) return;
  shelve(current);
  const settings = new URLSearchParams({ strategy: "pass", own: current.source, seed: "" });
  location.assign(linkTo(tryIt.dataset.try ?? "", settings));
});

save.addEventListener("click", () => {
  if (!current) return;
  const href = URL.createObjectURL(new Blob([current.source], { type: "application/toml" }));
  el("a", { href, download: `${current.name.replace(/[^\p{L}\p{N}]+/gu, "-")}.toml` }).click();
});

window.addEventListener("hashchange", () => location.hash.startsWith("#own=") && location.reload());

try {
  await mountBuilder(root, { source: linkedSettings().get("own") ?? "", onChange });
} catch {
  fill(
    root,
    el("p", { class: "notice error" }, "The builder could not be loaded. Reload the page."),
  );
}
