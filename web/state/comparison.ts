import type { CellAddress, Lesson, Step, Trace } from "../api/index.ts";
import { patched } from "../editing/fields.ts";
import { masksOf, setMasks } from "../editing/masks.ts";
import { COMPARISONS } from "../wording/lab.ts";
import type { LessonDocument } from "./document.ts";
import type { Host } from "./host.ts";

export interface Baseline {
  label: string;
  lesson: Lesson;
}

/** Asked again after each edit, so that both sides keep the same numbers. Gives nothing where it does not apply. */
export type BaselineRule = (document: LessonDocument) => Baseline | undefined;

export const BASELINES = {
  original: ({ original }) => ({ label: COMPARISONS.original, lesson: original }),
  previous: ({ previous, lesson }) => ({ label: COMPARISONS.previous, lesson: previous ?? lesson }),
  mask: ({ lesson }) =>
    masksOf(lesson).length
      ? { label: COMPARISONS.withoutMask, lesson: setMasks([])(lesson) }
      : { label: COMPARISONS.withMask, lesson: setMasks(["causal"])(lesson) },
  scale: ({ lesson }) =>
    lesson.scale === "none"
      ? { label: COMPARISONS.scaled, lesson: patched(lesson, { scale: "sqrt" }) }
      : { label: COMPARISONS.unscaled, lesson: patched(lesson, { scale: "none" }) },
  positions: ({ lesson }) =>
    (lesson.positions ?? "none") === "none"
      ? undefined
      : { label: COMPARISONS.withoutPositions, lesson: patched(lesson, { positions: null }) },
  full: ({ lesson }) =>
    lesson.decode === undefined ? undefined : { label: COMPARISONS.full, lesson: patched(lesson, { decode: null }) },
} satisfies Record<string, BaselineRule>;

function signOfGap(mine: number, theirs: number): number {
  const isRoundingNoise = Number.isFinite(mine) && Math.abs(mine - theirs) <= 1e-12 * Math.max(1, Math.abs(mine));
  return isRoundingNoise || Object.is(mine, theirs) ? 0 : Math.sign(mine - theirs);
}

/** Where a row's counterpart starts among the other step's values, or −1 if it has none. */
function startIn(other: Step, step: Step, row: number): number {
  const otherRow = step.rows.first + row - other.rows.first;
  return otherRow < 0 || otherRow >= other.rows.size ? -1 : otherRow * other.columns.size;
}

/** How a cell differs from its counterpart: the sign of the gap, NaN if only one is defined, and 0 if it has none. */
export function gapTo(
  other: Step | undefined,
  step: Step,
  { row, column }: Pick<CellAddress, "row" | "column">,
): number {
  const start = other && column < other.columns.size ? startIn(other, step, row) : -1;
  if (!other || start < 0) return 0;
  return signOfGap(step.glimpse[row * step.columns.size + column] as number, other.glimpse[start + column] as number);
}

export function countChanges(step: Step, other: Step): number {
  const theirs = other.flat;
  const mine = step.glimpse;
  const width = step.columns.size;
  const shared = Math.min(width, other.columns.size);
  let count = 0;
  for (let row = 0; row < step.rows.size; row++) {
    const start = startIn(other, step, row);
    for (let column = 0; start >= 0 && column < shared; column++) {
      if (signOfGap(mine[row * width + column] as number, theirs[start + column] as number) !== 0) count++;
    }
  }
  return count;
}

/** A second trace to show beside the open lesson's. */
export class Comparison {
  rule?: BaselineRule;
  current?: Baseline & { trace: Trace };
  readonly #host: Host;

  constructor(host: Host) {
    this.#host = host;
  }

  async follow(document: LessonDocument): Promise<void> {
    const { rule } = this;
    const { lesson } = document;
    const baseline = rule?.(document);
    if (baseline && baseline.lesson === this.current?.lesson) return;
    const trace =
      baseline && (await this.#host.work(this.#host.core.tasks.run(baseline.lesson)).catch(() => undefined));
    if (rule !== this.rule || lesson !== document.lesson) return;
    this.current?.trace.release();
    this.current = baseline && trace && { ...baseline, trace };
  }
}
