import assert from "node:assert/strict";
import { test } from "node:test";
import { readDice } from "../../static/js/table/dice-text.js";
import { wayBack } from "../../static/js/table/guide.js";

test("dice read the same however they are written", () => {
  const forms = [
    "3-4, 6-6",
    " 3 4 ; 6 6 ",
    "34 66",
    "3+4,6+6,",
    "3–4\n6–6",
    "3 and 4, 6 AND 6",
    "３-４，６-６",
    "3,4 6,6",
    "3,4; 6,6",
    "[[3, 4], [6, 6]]",
    "(3,4) (6,6)",
  ];
  for (const text of forms)
    assert.deepEqual(
      readDice(text),
      {
        dice: [
          [3, 4],
          [6, 6],
        ],
      },
      text,
    );
  assert.deepEqual(readDice("3, 4"), { dice: [[3, 4]] });
});

test("totals and junk are refused with the part that is wrong", () => {
  const wrong = {
    "3-4, 7": "“7”",
    "4, 6, 5-5": "“4”",
    "3-4, 11": "“11”",
    six: "“six”",
    "0-1": "“0-1”",
    " ": "at least one",
    ["3-4,".repeat(101)]: "At most 100",
  };
  for (const [text, part] of Object.entries(wrong))
    assert.ok(readDice(text).problem.includes(part), text);
});

test("the guided round leads back only within this site", () => {
  const back = (next) => wayBack(`http://craps.test/t/A/?next=${encodeURIComponent(next)}`);
  assert.equal(back("/t/B/"), "http://craps.test/t/B/");
  for (const next of [
    "//other.test/",
    "/\\other.test",
    "http://other.test/",
    "javascript:1",
    "",
    "//",
  ])
    assert.equal(back(next), null, next);
});
