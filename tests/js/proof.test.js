import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { test } from "node:test";
import { checkProof } from "../../static/js/table/proof.js";

const secret = "ab".repeat(32);
const commitment = createHash("sha256").update(secret, "hex").digest("hex");
const digest = (seed) => [
  ...createHmac("sha256", Buffer.from(secret, "hex")).update(`craps-v1:CODE:3:0:${seed}`).digest(),
];

// A seed whose first byte must be skipped.
let tries = 0;
while (digest(`é${tries}`)[0] < 252) tries++;
const seed = `é${tries}`;
const dice = digest(seed)
  .filter((byte) => byte < 252)
  .slice(0, 2)
  .map((byte) => (byte % 6) + 1);
const honest = { roll: 3, dice, proof: { commitment, secret, seed } };
const verdicts = async (thrown, witnessed) =>
  (await checkProof("CODE", thrown, witnessed)).map(({ holds }) => holds);

test("an honest throw passes every check", async () => {
  assert.deepEqual(await verdicts(honest, { commitment, seed }), [true, true, true, true]);
});

test("each kind of cheating fails its own check", async () => {
  assert.deepEqual(await verdicts({ ...honest, proof: { ...honest.proof, commitment: "00" } }), [
    false,
    true,
  ]);
  assert.deepEqual(await verdicts({ ...honest, dice: [(dice[0] % 6) + 1, dice[1]] }), [
    true,
    false,
  ]);
  assert.deepEqual(await verdicts(honest, { commitment: "earlier", seed }), [
    true,
    true,
    false,
    true,
  ]);
  assert.deepEqual(await verdicts(honest, { commitment, seed: "mine" }), [true, true, true, false]);
});
