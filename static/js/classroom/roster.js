/** The teacher's list of students: who is there and who is done. */

import { el } from "../shared/dom.js";
import { drawButtons, orderButton } from "./controls.js";

/** @import { Student, TeacherFrame } from "./frame-types.js" */

const BY_NAME = new Intl.Collator(undefined, { numeric: true });

/** @param {TeacherFrame} frame */
export function headcount({ roster, has_task }) {
  const students = roster.filter((each) => !each.removed);
  const here = students.filter((each) => each.here).length;
  const done = students.filter((each) => each.done).length;
  return `${here} of ${students.length} here${has_task ? ` · ${done} done` : ""}`;
}

/**
 * @param {TeacherFrame} frame
 * @param {number} chosen The id of the student who is being edited, or 0
 */
export function drawRoster(frame, chosen) {
  const students = [...frame.roster].sort((a, b) => BY_NAME.compare(a.name, b.name));
  const editing = students.find((each) => each.id === chosen);
  return [
    el(
      "div",
      { class: "teacher-head" },
      el("h2", {}, "Students ", el("small", {}, headcount(frame))),
      el("div", { class: "cluster" }, drawButtons(frame.simulate, frame.lock)),
    ),
    el("div", { class: "stack", hidden: !editing }, editing && editor(editing)),
    students.length
      ? el(
          "ul",
          { class: "roster" },
          students.map((each) => entry(each, each === editing)),
        )
      : el("p", { class: "empty" }, "Nobody has joined yet. The code is on the projector."),
  ];
}

/**
 * @param {Student} student
 * @param {boolean} pressed
 */
function entry({ id, name, here, done, removed }, pressed) {
  const states = removed ? ["removed"] : [done && "done", !here && "away"].filter(Boolean);
  const attributes = { class: "button", "data-student": id, "aria-pressed": pressed };
  return el(
    "li",
    { "data-state": states.join(" "), "data-key": id },
    el("button", attributes, el("span", {}, name), " ", el("small", {}, states.join(", "))),
  );
}

/** @param {Student} student */
function editor({ id, name, code, school_id, orders }) {
  /** @type {(type: string, label: string, field: Record<string, any>, submit: string) => Element} */
  const form = (type, label, field, submit) =>
    el(
      "form",
      { class: "block-form", "data-form": type, "data-key": `${type} ${id}` },
      el("input", { type: "hidden", name: "value", value: id }),
      el(
        "label",
        { class: "field" },
        el("span", {}, label),
        el("input", { ...field, autocomplete: "off" }),
      ),
      el("button", { class: "button" }, submit),
    );
  const naming = { name: "name", value: name, maxlength: 24 };
  const identifying = { name: "school_id", value: school_id, maxlength: 32 };
  const confirm = `Remove ${name}? What they have done stays in the results.`;
  return [
    orders.includes("rename") && form("rename", "Name (empty for a made-up one)", naming, "Rename"),
    orders.includes("set_id") && form("set_id", "Student ID", identifying, "Save the ID"),
    el(
      "div",
      { class: "teacher-head" },
      el("p", {}, "Personal code, for another device: ", el("b", { class: "personal-code" }, code)),
      orders.includes("restore") && orderButton("Let back in", "restore", id),
      orders.includes("remove") &&
        orderButton("Remove from the class", "remove", id, { style: "danger", confirm }),
    ),
  ];
}
