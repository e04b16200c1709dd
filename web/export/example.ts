// The worked example, in no particular format. LaTeX, Markdown and HTML are all written from this.
import type { CellAddress, Passage, Step } from "../api/index.ts";
import type { Work } from "../api/pacing.ts";
import { factsOf } from "../lessons/index.ts";
import type { Place } from "../present/equation.ts";
import { noteKey, type Piece, plainText, proseOf, readPassage } from "../present/prose.ts";
import { stagesOf } from "../present/stages.ts";
import { EXAMPLE } from "../wording/exports.ts";
import { type Display, displayOf, type ExampleContext, explained, isHeadShown, MOST_HEADS } from "./display.ts";
import { BLANK, labelText, oneLine, type Text, withSubscripts } from "./text.ts";

export interface Section {
  heading: Text;
  prose: Text[];
  /** One for each head that is shown. */
  displays: Display[];
}

export interface Appendix {
  heading: string;
  items: { text: Text; url?: string }[];
}

export interface WorkedExample {
  title: string;
  introduction: Text[];
  sections: Section[];
  appendices: Appendix[];
}

interface Page {
  step: Step;
  displays: Display[];
}

const CORNER = 8;
export const MOST_ON_WORKSHEET = 12;
const MOST_NOTICES = 4;

/** Where to look for a cell to explain. The first token is last, since masks and positions make it a special case. */
const CANDIDATES = [1, 2, 0].flatMap((row) => [0, 1, 2].map((column) => ({ row, column })));

function* tellingCell(step: Step, context: ExampleContext): Work<CellAddress | undefined> {
  if (!step.operands.length) return undefined;
  const cells = CANDIDATES.filter(({ row, column }) => row < step.rows.size && column < step.columns.size);
  const isZero = ({ row, column }: Place) => Number(!step.row(row)[column]);
  for (const place of cells.sort((a, b) => isZero(a) - isZero(b))) {
    const cell = { step: step.id, head: step.head, ...place };
    if (context.isHidden?.(cell)) continue;
    if (!context.isHidden || (yield* context.trace.patiently(() => explained(cell, context)))) return cell;
  }
  return undefined;
}

function textOf(pieces: Piece[], { isHidden }: ExampleContext): Text {
  return pieces.flatMap((piece) => {
    if (typeof piece === "string") return withSubscripts(piece);
    if ("label" in piece) return labelText(piece.label);
    return isHidden?.(piece.cell) ? BLANK : plainText([piece]);
  });
}

/** A number that the author typed may be an answer, and unlike a live one it cannot be recognised and hidden. */
const hasTypedNumber = (pieces: Piece[]) =>
  pieces.some((piece) => typeof piece === "string" && /(?<![a-z_])\d/i.test(piece));

export const titleOf = ({ lesson }: ExampleContext) => oneLine(lesson.title ?? "").trim() || EXAMPLE.untitled;

function appendicesOf(context: ExampleContext, read: (passage?: Passage) => Text, hasBlanks: boolean): Appendix[] {
  const { givens = [], verification = [], references = [], provenance = {} } = context.lesson.about ?? {};
  const facts = factsOf(context.lesson).map(({ name, text }, index) => EXAMPLE.fact(index, name, text));
  const labels = (["statement", "verification"] as const).flatMap((part) =>
    provenance[part] ? `${EXAMPLE[part]}: ${provenance[part]}.` : [],
  );
  const list = (heading: string, texts: Text[]) => ({
    heading,
    items: texts.filter((text) => text.length).map((text) => ({ text })),
  });
  const cited = references.map(({ text, url = "" }) => ({
    text: [oneLine(text)],
    url: /^https?:\/\//i.test(url) ? url.toWellFormed().replace(/[^!#-;=?-[\]_a-z~]/gu, encodeURI) : undefined,
  }));
  return [
    list(EXAMPLE.givens, givens.map(read)),
    list(EXAMPLE.facts, facts.map(withSubscripts)),
    list(EXAMPLE.verification, hasBlanks ? [] : verification.map(read)),
    { heading: EXAMPLE.references, items: cited },
    list(EXAMPLE.provenance, labels.length ? [[[...labels, EXAMPLE.provenanceNote].join(" ")]] : []),
  ].filter(({ items }) => items.length);
}

export const tablesOf = (displays: Display[]) => displays.flatMap(({ equation }) => equation.map(({ table }) => table));

function* pagesOf(context: ExampleContext): Work<Page[]> {
  const { lesson, trace } = context;
  const corner = lesson.practice?.length ? MOST_ON_WORKSHEET : CORNER;
  const pages = [];
  for (const id of stagesOf(trace, lesson).flatMap((stage) => stage.pages)) {
    const steps = trace.steps.filter((step) => step.id === id && isHeadShown(step));
    const displays = [];
    for (const step of steps) {
      const cell = yield* tellingCell(step, context);
      displays.push(yield* trace.patiently(() => displayOf(step, context, corner, cell)));
    }
    if (steps[0]) pages.push({ step: steps[0], displays });
  }
  return pages;
}

export function* workedExample(context: ExampleContext): Work<WorkedExample> {
  const pages = yield* pagesOf(context);
  return yield* context.trace.patiently(() => withProse(pages, context));
}

function withProse(pages: Page[], context: ExampleContext): WorkedExample {
  const { lesson, trace } = context;
  const hidden = tablesOf(pages.flatMap(({ displays }) => displays)).flatMap(({ cells }) =>
    cells.flat().filter(({ isHidden }) => isHidden),
  );
  const hasBlanks = hidden.length > 0;
  const answers = new Set(
    hidden.map(({ address: { step, head, row, column } }) =>
      trace.step(step, head).cell(row, column, context.decimals).text.replace("-", ""),
    ),
  );
  // A teacher's instruction, such as "Question 2", stays unless it holds an answer.
  const isInstruction = (note?: Passage) =>
    typeof note === "string" && !note.match(/\d[\d./]*\d/g)?.some((number) => answers.has(number));
  const isSafe = (pieces: Piece[]) => !(hasBlanks && hasTypedNumber(pieces));
  const read = (passage?: Passage) => {
    const pieces = readPassage(passage, context);
    return isSafe(pieces) ? textOf(pieces, context) : [];
  };
  const sections = pages.map(({ step, displays }) => {
    const { heading, text } = proseOf(step, context);
    const prose =
      isInstruction(lesson.notes?.[noteKey(step, context)]) || isSafe(text)
        ? text
        : proseOf(step, { ...context, lesson: { ...lesson, notes: {} } }).text;
    const notices = step.id === "weights" && !hasBlanks ? trace.notices.slice(0, MOST_NOTICES) : [];
    return {
      heading: withSubscripts(heading),
      prose: [textOf(prose, context), ...notices.map(({ message }) => [oneLine(message)])],
      displays,
    };
  });
  const introduction = [
    lesson.summary && isSafe([lesson.summary]) ? withSubscripts(lesson.summary) : [],
    read(lesson.about?.statement),
    trace.heads > MOST_HEADS ? [EXAMPLE.firstHeads(MOST_HEADS, trace.heads)] : [],
  ];
  return {
    title: titleOf(context),
    introduction: introduction.filter((text) => text.length),
    sections,
    appendices: appendicesOf(context, read, hasBlanks),
  };
}
