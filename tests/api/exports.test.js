import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/core.js";
import { AWKWARD_LABELS, builtIn, exportContext, exportLessons } from "../support/export-lessons.js";
import { importSource } from "../support/import-source.js";

const core = await load();
const { EXPORTS, exampleHtml, inputsAsCode, worksheetHtml } = await importSource("export/index.ts");
const { atOnce } = await importSource("api/pacing.ts");
const { wholeText } = await importSource("present/writing.ts");
const LESSONS = Object.fromEntries(exportLessons());
const DOCUMENTS = ["latex", "markdown", "html"];

const write = (id, lesson, options) =>
  wholeText(EXPORTS.find((each) => each.id === id).write(exportContext(core, lesson, options)));
const has = (text, part) => assert.ok(text.includes(part), `Missing: ${part}`);
const lacks = (text, part) => assert.ok(!text.includes(part), `Present: ${part}`);
const svgTexts = (svg) => [...svg.matchAll(/<text[^>]*>([^<]*)/g)].map(([, text]) => text);

test("every lesson can be written in every text format, in both orientations", () => {
  for (const [name, lesson] of Object.entries(LESSONS)) {
    for (const orientation of ["rows", "columns"]) {
      const context = exportContext(core, lesson, { orientation });
      for (const { id, write } of EXPORTS.filter((each) => each.id !== "png")) {
        assert.doesNotMatch(
          wholeText(write(context)),
          /NaN|\[object|\bnull\b|="undefined"/,
          `${name} ${orientation} ${id}`,
        );
      }
    }
  }
});

test("every step of every lesson fits on its slide", () => {
  const { write } = EXPORTS.find(({ id }) => id === "svg");
  for (const [name, lesson] of Object.entries(LESSONS)) {
    const context = exportContext(core, lesson);
    for (const step of context.trace.steps.filter(({ id, head }) => !head && !id.startsWith("next."))) {
      const cell = { step: step.id, head: step.head, row: step.rows.size - 1, column: step.columns.size - 1 };
      for (const [, x, y] of wholeText(write({ ...context, step, cell })).matchAll(/ x="(.*?)" y="(.*?)"/g)) {
        assert.ok(x >= 0 && x <= 1280 && y >= 0 && y <= 720, `${name} ${step.id}: ${x}, ${y}`);
      }
    }
  }
});

test("the worked example has the numbers worked by hand, with = only where they are exact", () => {
  const markdown = write("markdown", builtIn("cat-sat"));
  has(markdown, "**Queries Q × Keys Kᵀ = Scores**");
  has(
    markdown,
    "| Scores | The | cat | sat |\n| :-- | --: | --: | --: |\n| The | 0 | 1 | 1 |\n| cat | **1** | 0 | 1 |",
  );
  has(markdown, String.raw`= 0 \times 0 + 1 \times 1 = 0 + 1 = 1$`);
  has(markdown, String.raw`\approx \frac{2.718}{6.437} \approx 0.422$`);
  has(markdown, "**Weights × Values V ≈ Output**");
  has(write("markdown", builtIn("causal-two-tokens")), "**Weights × Values V = Output**");
});

test("tokens in columns reach formulas, tables and code", () => {
  const options = { orientation: "columns" };
  const markdown = write("markdown", builtIn("cat-sat"), options);
  has(markdown, "**Matrix W<sub>V</sub> × Embeddings X = Values V**");
  has(markdown, "| Values V | The | cat | sat |\n| :-- | --: | --: | --: |\n| 1 | 1 | **1** | 2 |\n| 2 | 1 | −1 | 0 |");
  const code = write("numpy", builtIn("cat-sat"), options);
  for (const part of ["[[1, 0, 1], [0, 1, 1]]", "Q = W_Q @ X", "K.T @ Q", "softmax(masked, axis=0)"]) has(code, part);
});

test("documents end with the lesson's givens, facts, verification, references and provenance", () => {
  for (const id of DOCUMENTS) {
    const text = write(id, builtIn("causal-two-tokens")).replaceAll("\n", " ");
    assert.match(text, /Given.*Token states.*F2 \(Causal masks\).*From the givens.*Vaswani.*Statement: AI-generated/);
  }
});

test("large matrices and many heads are cut, and the cut is stated", () => {
  for (const id of DOCUMENTS) {
    has(write(id, LESSONS.large), "rows 1–8 of 20, columns 1–8 of 24");
    has(write(id, LESSONS.alibi), "Only the first 4 of 6 heads are shown.");
  }
  has(write("svg", LESSONS.large, { row: 19, column: 7 }), "rows 13–20 of 20, columns 1–8 of 20");
});

test("a row with no allowed key is undefined, and the document says why", () => {
  const markdown = write("markdown", LESSONS["undefined-row"]);
  has(markdown, "| The | undef. | undef. | undef. |");
  has(markdown, "no key to attend to");
});

test("a hidden cell shows in no table, prose or arithmetic", () => {
  const lesson = {
    version: 1,
    x: [[37], [41]],
    wv: [[23]],
    mask: "causal",
    summary: "Why 943?",
    notes: { v: "The values are {{v}}.", output: "The second value was 943." },
    about: { statement: "It is {{v 2,1}}.", givens: ["{{v 2}}"], verification: ["Nine hundred and forty-three."] },
  };
  const isHidden = ({ step, row }) => (step === "v" || step === "output") && row === 1;
  for (const id of [...DOCUMENTS, "svg"]) {
    const text = (options) => write(id, lesson, { step: "v", row: 1, ...options }).replace(/ [\w-]+="[^"]*"/g, "");
    has(text(), "943");
    has(text({ isHidden }), "851");
    assert.doesNotMatch(text({ isHidden }), /943|forty-three/, id);
  }
  has(write("markdown", lesson, { isHidden }), "The values are \\[851, □].");
});

test("a worksheet has its versions with blanks, and then their answers", () => {
  const version = (label, number) => ({
    ...exportContext(core, { version: 1, x: [[number]], wv: [[23]] }),
    isHidden: ({ step }) => step === "v" || step === "output",
    label,
  });
  const versions = [version("A<", 37), version("B", 41)];
  const versionAt = function* (index) {
    yield;
    return versions[index];
  };
  const [, first, second, answers] = atOnce(worksheetHtml(2, versionAt)).split("<article");
  assert.doesNotMatch(first + second, /851|943/);
  assert.equal(first.match(/alx-blank/g).length, 3);
  assert.match(answers, /A&#60;.*851.*>B<.*943/);
  lacks(answers, "Queries");
});

test("labels stay text in HTML and SVG", () => {
  for (const markup of [atOnce(exampleHtml(exportContext(core, LESSONS.awkward))), write("svg", LESSONS.awkward)]) {
    assert.doesNotMatch(markup, /<\/script|<img|<x>|foreignObject|[^\P{Cc}\n]/u);
    assert.ok(markup.isWellFormed());
    for (const part of ["&#60;/script&#62;&#60;img src=x&#62;", "50%_#{", "a↵b"]) has(markup, part);
  }
  const texts = svgTexts(write("svg", LESSONS.awkward, { row: 7 }));
  assert.ok(texts.includes("\u2068שלום\u2069") && texts.includes("猫😀é\ufffd"));
});

test("only web addresses become links", () => {
  const context = exportContext(core, builtIn("cat-sat"));
  has(atOnce(exampleHtml(context)), 'href="https://arxiv.org/abs/1706.03762"');
  const about = { references: [{ text: "A", url: "javascript:void(0)" }] };
  lacks(atOnce(exampleHtml({ ...context, lesson: { ...context.lesson, about } })), "href");
});

test("labels stay text in Markdown and LaTeX", () => {
  const markdown = write("markdown", LESSONS.awkward);
  for (const part of ["| \\</script>\\<img src=x> |", "| 50%\\_\\#\\{ |", "\\[a\\|b]\\*", "\n1\\. "])
    has(markdown, part);
  const latex = write("latex", LESSONS.awkward);
  for (const part of ["50\\%\\_\\#\\{", "\\textbackslash{}input\\{x\\}", "\\glyph{猫}{732B}"]) has(latex, part);
  assert.doesNotMatch(latex, /\\input|\^\^/);
});

test("in Python, labels are in strings and nowhere else", () => {
  for (const id of ["numpy", "pytorch"]) {
    const code = write(id, LESSONS.awkward);
    assert.deepEqual(JSON.parse(/^tokens = (.*)$/m.exec(code)[1]), AWKWARD_LABELS);
    lacks(code.replace(/^(title|tokens|vocabulary) = .*$/gm, ""), "script");
  }
});

test("the inputs alone state the options and give no result away", () => {
  const lesson = { version: 1, x: [["1/3", 37]], wv: [[0], [23]], mask: ["causal", { window: 2 }], scale: "none" };
  const code = wholeText(inputsAsCode(lesson, core.run(lesson), "pytorch"));
  for (const part of [
    "X = torch.tensor([[1/3, 37]], dtype=torch.float64)",
    "W_Q = torch.eye(2)",
    "# scale: none",
    "j <= i",
    "|i - j| < 2",
    "print(attention(X, W_Q, W_K, W_V).tolist())",
  ]) {
    has(code, part);
  }
  lacks(code, "851");
});
