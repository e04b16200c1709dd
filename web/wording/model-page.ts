import { counted, whole } from "./grammar.ts";
import { bytes } from "./lab.ts";

interface Sizes {
  layers: number;
  heads: number;
  downloadBytes: number;
  memoryBytes: number;
}

export const MODEL = {
  title: "Look inside GPT-2",
  summary: "Open any head of a real model in the stepper.",
  intro: "The model runs in this browser, and your prompts stay here. You see its size before it is downloaded.",
  named: { "openai-community/gpt2": "GPT-2", "distilbert/distilgpt2": "DistilGPT-2" },
  fromHub: "From Hugging Face",
  address: "Or a model’s name or URL",
  check: "Check size",
  folder: "Open a folder…",
  sizes: ({ layers, heads, downloadBytes, memoryBytes }: Sizes) =>
    `${counted(layers, "layer")} of ${counted(heads, "head")}. ${downloadBytes ? bytes(downloadBytes) : "Nothing"} to download, and ${bytes(memoryBytes)} of memory.`,
  approximate: "Approximate 8-bit copy",
  load: "Load the model",
  progress: (loaded: number, total: number) => `${bytes(loaded)} of ${bytes(total)}`,
  cancel: "Cancel",
  retry: "Try again",
  cached: (count: number) => (count ? `This browser keeps ${bytes(count)} of downloads.` : "No downloads are kept."),
  clearCache: "Clear downloads",
  noEngine: (file: string) =>
    `Real models need the file ${file} beside this page or its script, and it is missing or blocked. A page saved as one file does not include it.`,

  change: "Change model",
  prompt: "Prompt",
  firstPrompt: "The cat sat on the mat. The cat sat on the",
  tokens: "Tokens",
  noText: "∅",
  working: "Working…",
  full: (limit: number) => `This model reads at most ${whole(limit)} tokens.`,
  sort: "Sort heads by",
  byLayer: "Layer",
  behaviours: {
    previousToken: "Previous token",
    firstToken: "First token",
    repeatedToken: "Same token",
    induction: "Induction",
  },
  meanings: {
    layer: "A row for each layer, and a column for each head.",
    previousToken: "Mean weight on the token just before.",
    firstToken: "Mean weight on the first token.",
    repeatedToken: "Mean weight on earlier copies of a repeated token.",
    induction: "Mean weight on what followed a repeated token before.",
  },
  unmeasured: "This prompt has no such token.",
  scores: "Each shows layer·head and this mean, rounded.",
  head: (layer: number, head: number) => `Layer ${layer + 1}, head ${head + 1}`,
  off: "off",
  switchOff: "Switch off",
  switchOn: (count: number) => `Switch ${counted(count, "head")} on again`,
  shading: (count: number) => `${counted(count, "token")}, shaded by where the last one looks in the chosen head.`,
  /** The end of a prompt, to lead into what was written after it. */
  lead: (prompt: string) => (prompt.length > 60 ? `…${[...prompt].slice(-50).join("")}` : prompt),
  openSmall: "Open only Q, K, V",
  pastLimit: (limit: number) =>
    `The stepper takes the first ${limit} tokens. Their numbers are the same, since no token attends to a later one.`,
};
