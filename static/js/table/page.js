import { find, readJson } from "../shared/dom.js";
import { mountTable } from "./mount.js";

const layout = readJson("table-layout");
const guide = new URLSearchParams(location.search).get("guide") === "1";
mountTable(find(document, ".craps"), { code: layout.code, layout, guide });
