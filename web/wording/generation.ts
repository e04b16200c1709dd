import { whole } from "./grammar.ts";

export const GENERATION = {
  title: "What comes next",
  one: "Add one",
  many: "Keep writing",
  stop: "Stop",
  clear: "Clear",
  temperature: "Temperature",
  topK: "Top-k",
  topP: "Top-p",
  controls: "How a word is drawn",
  effects: {
    temperature: "sharpens or flattens",
    topK: "keeps the k likeliest",
    topP: "keeps the likeliest, up to a total of p",
  },
  off: "off",
  cut: (control: string) => `cut by ${control.toLowerCase()}`,
  was: (text: string) => `was ${text}`,
  kept: (count: number, all: number) => `${count < all ? `${whole(count)} of` : "All"} ${whole(all)} can be drawn.`,
  marks: "Ticks mark the plain softmax.",
};
