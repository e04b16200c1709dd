import { counted, quoted } from "./grammar.ts";

export const PICTURES = {
  region: "Picture",
  asArrows: "The same thing as arrows",
  onLine: "The same thing on a number line",
  asBars: "The same thing as bars",
  barsCaption: "One bar per number, all to one scale: up if it is positive, and down if negative.",
  dragCaption: "Drag a ringed tip, or select it and use the arrow keys.",
  dragToProject: "Drag an embedding, and its projection follows.",
  handle: (name: string, values: string) => `${name} at ${values}. Arrow keys move it.`,
  alignment(query: string, key: string, sign: number, hasNoLength: boolean) {
    const pair = `The query of ${quoted(query)} and the key of ${quoted(key)}`;
    if (hasNoLength) return `${pair} score 0, because one of them is zero.`;
    if (sign === 0) return `${pair} are at a right angle, so they score 0.`;
    return sign > 0
      ? `${pair} lean the same way, so their score is positive.`
      : `${pair} lean apart, so their score is negative.`;
  },
  withTwins: (label: string, count: number) => `${label} (+${count} equal)`,
  blend: (token: string) => `${quoted(token)} as a blend of the values`,
  blendCaption: "Each value pulls on the output as hard as its weight, which is in brackets.",
  blendBarsCaption: "The values with most weight, which is in brackets, and below them the output.",
  maySee: (token: string) => `What ${quoted(token)} may see`,
  maySeeCaption: "A solid line is allowed, and a broken one is masked.",
  looksAt: (token: string) => `Where ${quoted(token)} looks`,
  looksAtCaption: "The wider the link, the more weight.",
  seesLater: (token: string, later: string) => `${quoted(token)} can see ${quoted(later)}, which comes later.`,
  strongest: (shown: number, count: number) => `The ${shown} strongest of ${counted(count, "key")}.`,
  nothingToDraw: "With no allowed key there is nothing to draw.",
  nextWord: (token: string) => `What follows ${quoted(token)}`,
  nextWordCaption: "These bars are over words. The attention weights were over positions.",
  weightsTable: "Rounded weights. Each row is where a token looks.",
  target: "target",
  hidden: "The picture returns when the blanks that it would give away are filled in.",
  symbols: { x: "x", q: "q", k: "k", v: "v", output: "out" },
};
