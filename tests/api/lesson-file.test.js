import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { load } from "../../dist/core.js";

const core = await load();
const lesson = { version: 1, title: 'a "b" \\ 猫', x: [[1, "1/3", -2.5e-7]], about: {}, tryThis: [] };

test("reads a file with a BOM and any line ends", () => {
  for (const lineEnd of ["\n", "\r\n", "\r"]) {
    assert.deepEqual(core.parseLesson(`\uFEFF${JSON.stringify(lesson, null, "\t").replaceAll("\n", lineEnd)}`), lesson);
  }
});

const REFUSED = [
  ['{\r\n "x": [1, 2,]\r\n}', /line 2, column 13 should have a number.*but has “]”/],
  ['{"a": 1\n "b": 2}', /line 2, column 2 should have a comma or }/],
  ["{'a': 1}", /line 1, column 2 should have a field name in double quotes/],
  ['{"a": NaN}', /column 7 .* “NaN}”/],
  ['{"a": [1', /a comma or ], but the text ends there/],
  ["", /the text ends there/],
  ["{} {}", /should have nothing more/],
  ['{"a": "\\frac \\sqrt"}', /column 7 .*lone backslash/],
  ['{"a": "b\n"}', /no closing quote/],
  ['{"x": 1,\n"\\u0078": 2}', /“x” is given a second time at line 2, column 1/, "x"],
  ['{"mask": [{}, {"add": 1, "add": 2}]}', /second time/, "mask[1].add"],
  ['{"x": [[0], [1, 1e999]]}', /1e999 at line 1, column 17/, "x[1][1]"],
  ['{"x": [[0, 1.5, 2, "a,b", 3e2, 4, 1e999]]}', /1e999/, "x[0][6]"],
  ['{"scale": -0.1e-999}', /too small/, "scale"],
  [`{"scale": 1${"0".repeat(400)}}`, /too large/, "scale"],
  ["[[1, 2]]", /not a lesson/],
  ["null", /not a lesson/],
  ["[".repeat(1e5), /more than 12 deep/],
];

for (const [text, message, path = ""] of REFUSED) {
  test(`refuses ${JSON.stringify(text.slice(0, 40))}`, () => {
    assert.throws(() => core.parseLesson(text), { name: "InputError", message, path });
  });
}

test("the same key in two objects, and a zero with a large exponent, are fine", () => {
  assert.deepEqual(core.parseLesson('{"a": {"a": 0e-999}, "b": {"a": "a"}}'), { a: { a: 0 }, b: { a: "a" } });
});

test("any JSON reads as JSON.parse reads it", () => {
  const rows = fc.array(fc.array(fc.oneof(fc.nat(3), fc.double({ noNaN: true, noDefaultInfinity: true }))));
  const lessons = fc.record({
    1: rows,
    0: fc.array(fc.nat(2), { maxLength: 1 }),
    other: fc.jsonValue({ maxDepth: 5 }),
  });
  fc.assert(
    fc.property(lessons, fc.constantFrom("", " ", "\t"), (value, space) => {
      const text = JSON.stringify(value, null, space);
      assert.deepEqual(core.parseLesson(text), JSON.parse(text));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("the size is checked before anything else", () => {
  assert.throws(() => core.parseLesson("x".repeat(250_000_001)), { code: "file-too-long" });
});

test("a damaged file is refused as invalid exactly when JSON.parse refuses it", () => {
  const text = JSON.stringify({ ...lesson, mask: [{ allow: [[true, false]] }], predict: { targets: [null] } });
  const damage = fc.tuple(fc.nat(text.length), fc.nat(2), fc.constantFrom("", ...'[]{}:,"\\ \n\t0-.et'));
  const agrees = ([at, removed, added]) => {
    const damaged = text.slice(0, at) + added + text.slice(at + removed);
    let expected;
    try {
      expected = JSON.parse(damaged);
    } catch {
      return assert.throws(() => core.parseLesson(damaged), { name: "InputError" });
    }
    assert.deepEqual(core.parseLesson(damaged), expected);
  };
  fc.assert(fc.property(damage, agrees), { seed: 3, numRuns: 3000 });
});
