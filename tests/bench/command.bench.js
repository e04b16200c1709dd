// `attention-lab build`, from the start of Node to the written page.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../../scripts/lib/shell.js";
import { randomMatrix, seededRandom } from "../support/random.js";
import { timed, withinBudget } from "./measure.js";

/** Tokens, width, and the milliseconds that a build may take. */
const SIZES = [
  [3, 4, 500],
  [12, 16, 500],
  [120, 160, 1000],
  [256, 768, 5000],
];

export default async function* measure() {
  const folder = mkdtempSync(join(tmpdir(), "attention-lab-"));
  const command = [join(root, "cli", "attention-lab.js"), "build", "lesson.json", "-o", "lesson.html"];
  try {
    for (const [tokens, width, budget] of SIZES) {
      const random = seededRandom(tokens);
      const [x, wq, wk, wv] = [tokens, width, width, width].map((rows) => randomMatrix(random, rows, width));
      writeFileSync(join(folder, "lesson.json"), JSON.stringify({ version: 1, mask: "causal", x, wq, wk, wv }));
      const build = () => execFileSync(process.execPath, command, { cwd: folder });
      yield withinBudget(`build, ${tokens} tokens of width ${width}`, timed(build, 3), budget);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
