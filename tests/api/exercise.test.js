import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/core.js";
import { randomMatrix, seededRandom } from "../support/random.js";
import { printed, to, workOut, zeros } from "../support/student.js";

const core = await load();

const projected = (tokens, width) => ({
  version: 1,
  x: zeros(tokens, width),
  wq: zeros(width, width),
  wk: zeros(width, width),
  wv: zeros(width, width),
});

const ANYWHERE = ["softmax-down-columns", "softmax-without-sum", "no-softmax", "mixed-keys"];
const SCALE = ["no-scale", "scale-without-root", "scale-multiplied", "scale-after-softmax"];
const SELF = ["swapped-q-k", "projections-transposed", "mixed-inputs", "weights-transposed", "no-projections"];
const MASK = ["no-mask", "mask-transposed", "mask-filled-with-zero", "mask-added-as-ones", "mask-after-softmax"];
const MORE_MASK = ["mask-inverted", "mask-hides-self", "mask-one-ahead"];
const HEADS = ["scale-by-model-width", "heads-by-reshape", "heads-merged-by-reshape", "heads-not-split"];
const ROPE = ["other-rope-layout", "no-positions", "rope-backwards"];

/** Lessons, each with the mistakes that can be made in it. */
const KINDS = [
  [{ ...projected(3, 2), scale: "none" }, [...ANYWHERE, ...SELF, "unwanted-scale", "unwanted-mask"]],
  [{ ...projected(3, 2), mask: "causal" }, [...ANYWHERE, ...SCALE, ...SELF, ...MASK, ...MORE_MASK]],
  [{ ...projected(3, 3), bq: [0, 0, 0], bv: [0, 0, 0] }, [...SCALE, ...SELF, "keys-not-transposed", "no-bias"]],
  [{ ...projected(4, 3), mask: "causal" }, [...ANYWHERE, ...SCALE, ...SELF, ...MASK, "softmax-without-exp"]],
  [
    { ...projected(3, 6), heads: 2, wo: zeros(6, 6), mask: "causal" },
    [...SCALE, ...MASK, ...HEADS, "no-output-projection", "output-projection-transposed"],
  ],
  [{ ...projected(3, 4), positions: "rope-halves" }, [...ANYWHERE, ...SCALE, ...SELF, ...ROPE]],
  [
    {
      version: 1,
      q: zeros(2, 4),
      k: zeros(5, 4),
      v: zeros(5, 4),
      mask: "causal",
      queryOffset: 3,
      positions: "rope-interleaved",
    },
    [...SCALE, ...MASK, ...ROPE, "wrong-causal-offset", "rope-offset-ignored"],
  ],
  [
    { version: 1, q: zeros(3, 8), k: zeros(3, 4), v: zeros(3, 4), heads: 4, kvHeads: 2 },
    [...ANYWHERE, ...SCALE, "kv-heads-tiled", "heads-by-reshape"],
  ],
];

test("over 1,000 exercises, right answers pass, planted mistakes are named, and unrelated answers are not", (t) => {
  const COUNT = 1000;
  const missed = [];
  const guessed = [];
  for (let seed = 0; seed < COUNT; seed++) {
    const random = seededRandom(seed);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const [kind, mistakes] = KINDS[seed % KINDS.length];
    const lesson = core.exercise(kind, seed);
    const decimals = pick([2, 3, 4]);
    const diagnose = (step, values) => core.diagnose(lesson, { step, values: printed(values, to(decimals)) });

    const step = pick(["weights", "output"]);
    const right = workOut(lesson)[step];
    assert.equal(diagnose(step, right).verdict, "right", `seed ${seed}`);
    const byHand = workOut(lesson, [], { round: to(decimals) })[step];
    const typed = printed(byHand, (cell) => cell.toFixed(decimals));
    assert.ok(core.diagnose(lesson, { step, values: typed }).correct, `seed ${seed}, by hand`);

    const planted = pick(mistakes);
    const found = diagnose("output", workOut(lesson, [planted]).output);
    assert.ok(!found.correct, `seed ${seed}, ${planted}`);
    if (found.mistakes[0]?.id !== planted) missed.push(`${seed}: ${found.mistakes[0]?.id} for ${planted}`);

    // A matrix, a row or a single cell, in the range that the right values have.
    const size = step === "weights" ? 1 : Math.max(1, ...right.flat().map(Math.abs));
    const attempts = pick([() => true, (i) => i === 1, (i, j) => i === 1 && j === 1]);
    const unrelated = randomMatrix(random, right.length, right[0].length, { size, decimals }).map((row, i) =>
      row.map((cell, j) => (attempts(i, j) ? (step === "weights" ? Math.abs(cell) : cell) : null)),
    );
    if (diagnose(step, unrelated).mistakes.length > 0) guessed.push(seed);
  }
  t.diagnostic(`missed ${missed.length}, guessed ${guessed.length} ${missed.join("; ")}`);
  assert.deepEqual(missed, []);
  assert.ok(guessed.length < COUNT / 100, guessed.join());
});

test("a mistake is still named when it is worked by hand to two decimals", (t) => {
  const COUNT = 120;
  const missed = [];
  for (let seed = 0; seed < COUNT; seed++) {
    const [kind, mistakes] = KINDS[seed % KINDS.length];
    const lesson = core.exercise(kind, seed);
    const planted = mistakes[Math.floor(seededRandom(seed)() * mistakes.length)];
    const values = workOut(lesson, [planted], { round: to(2) }).output;
    const found = core.diagnose(lesson, { step: "output", values });
    assert.ok(!found.correct, `seed ${seed}`);
    if (found.mistakes[0]?.id !== planted) missed.push(`${seed}: ${found.mistakes[0]?.id} for ${planted}`);
  }
  t.diagnostic(`missed ${missed.length} ${missed.join("; ")}`);
  assert.ok(missed.length <= COUNT / 20, missed.join("\n"));
});

test("the numbers are small and whole, and no row of weights is saturated", () => {
  for (let seed = 0; seed < 40; seed++) {
    const lesson = core.exercise(KINDS[seed % KINDS.length][0], seed);
    const cells = ["x", "q", "k", "v", "wq", "wk", "wv", "wo"].flatMap((name) => lesson[name]?.flat() ?? []);
    assert.ok(cells.every((cell) => [-1, 0, 1, 2].includes(cell)));
    for (const row of workOut(lesson).weights) {
      assert.ok(row.filter((weight) => weight > 0).length === 1 || Math.max(...row) <= 0.9, `seed ${seed}`);
    }
  }
});

test("the seed alone decides the numbers", () => {
  const [kind] = KINDS[1];
  assert.deepEqual(core.exercise(kind, 7), core.exercise(core.exercise(kind, 8), 7));
  const versions = Array.from({ length: 30 }, (_, seed) => JSON.stringify(core.exercise(kind, seed - 5)));
  assert.equal(new Set(versions).size, 30);
});

test("labels, options, masks and shapes stay, and the lesson passed in is untouched", () => {
  const lesson = {
    version: 1,
    title: "A block",
    tokens: ["a", "b", "c"],
    x: zeros(3, 4),
    wv: zeros(4, 4),
    scale: "1/3",
    mask: { add: [[0, "-inf", 0.5], ...zeros(2, 3)] },
    block: { gain1: [0, 0, 0, 0], w1: zeros(4, 2), b1: [0, 0], w2: zeros(2, 4), activation: "gelu" },
    predict: { vocabulary: ["a", "b"], wu: zeros(4, 2), targets: ["b", null, "a"] },
    practice: [{ step: "weights" }],
  };
  const before = structuredClone(lesson);
  const fresh = core.exercise(lesson, 1);
  assert.deepEqual(lesson, before);
  const zeroed = (name, value) =>
    /^(x|w.|b1|gain1)$/.test(name) ? JSON.parse(JSON.stringify(value).replace(/-?\d/g, "0")) : value;
  assert.deepEqual(JSON.parse(JSON.stringify(fresh, zeroed)), before);
  assert.ok(fresh.block.gain1.every((gain) => gain > 0));
  assert.ok(core.run(fresh).step("loss").values[0][0] > 0);
});

test("a bad seed or lesson is refused", () => {
  for (const seed of [0.5, Number.NaN, "1", undefined]) {
    assert.throws(() => core.exercise(KINDS[0][0], seed), { name: "InputError", path: "seed" });
  }
  assert.throws(() => core.exercise({ version: 1 }, 1), { name: "InputError", path: "x" });
});
