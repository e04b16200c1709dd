// The longest time for which the page cannot respond, over every feature, on lessons at the limits.
import { readFileSync } from "node:fs";
import { launchChromium } from "../support/chromium.js";
import { INDEX, ready } from "../support/page.js";
import { median, withinBudget } from "./measure.js";

const RUNS = 3;
const content = readFileSync(new URL("blocks-page.js", import.meta.url), "utf8");

/** In a new page each time, since code is slowest when it first runs. */
async function inNewPage(browser, action, input) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.on("download", (download) => download.cancel());
  await page.goto(INDEX);
  await ready(page);
  await page.addScriptTag({ content: `{${content}}` });
  try {
    return await page.evaluate(action, input);
  } finally {
    await page.close();
  }
}

export default async function* measure() {
  const browser = await launchChromium();
  try {
    for (const name of await inNewPage(browser, () => window.lessonNames)) {
      const runs = [];
      while (runs.length < RUNS) runs.push(await inNewPage(browser, (name) => window.longestBlocks(name), name));
      const blocks = Object.keys(runs[0]).map((action) => [action, median(runs.map((run) => run[action]))]);
      const [[action, longest]] = blocks.sort((a, b) => b[1] - a[1]);
      const result = withinBudget(`longest block with ${name}`, longest, 100);
      yield { ...result, detail: `${result.detail}, in ${action}` };
    }
  } finally {
    await browser.close();
  }
}
