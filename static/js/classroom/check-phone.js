/** The phone's side of a room's test. */

import { fill, find } from "../shared/dom.js";
import { post } from "../shared/http.js";
import { findings, notice } from "./findings.js";
import { dial } from "./link.js";

const PATIENCE_MS = 8000;
const root = find(document, "[data-report]");

/**
 * Some filters let a socket open and then drop its frames, so one must go each way.
 * @returns {Promise<boolean>}
 */
function socketWorks() {
  return new Promise((resolve) => {
    const socket = dial("class/check/");
    let frames = 0;
    socket.onmessage = () => {
      if (++frames === 1) return socket.send(JSON.stringify({ type: "sync" }));
      resolve(true);
      socket.close();
    };
    socket.onclose = () => resolve(false);
    setTimeout(() => resolve(false), PATIENCE_MS);
  });
}

socketWorks()
  .then((works) => post(root.dataset.report ?? "", { socket: String(works) }))
  .then((response) => response.json())
  .then((report) => findings("This phone", report))
  .catch(() => [
    notice("error", "The connection dropped during the test. Check the Wi-Fi, and reload."),
  ])
  .then((notices) => fill(find(root, ".check-findings"), notices));
