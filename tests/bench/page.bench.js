// The page's budgets: size, time to the first step and work per edit.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { launchChromium } from "../support/chromium.js";
import { cell, INDEX, ready, show } from "../support/page.js";
import { randomMatrix, seededRandom } from "../support/random.js";
import { median, withinBudget } from "./measure.js";

function lessonOf(tokens, width) {
  const random = seededRandom(tokens);
  const matrix = (rows) => randomMatrix(random, rows, width);
  return { version: 1, x: matrix(tokens), wq: matrix(width), wk: matrix(width), wv: matrix(width), mask: "causal" };
}

/** From navigation to the frame after the first matrix is in the DOM, in a new browser context each time. */
async function firstStep(browser) {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    window.firstStep = new Promise((resolve) => {
      addEventListener("attention-step", () =>
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))),
      );
    });
  });
  // A new context is itself busy starting for a moment.
  await page.waitForTimeout(500);
  await page.goto(INDEX);
  const time = await page.evaluate(() => window.firstStep);
  await page.close();
  return time;
}

/** Each edit is made as a frame starts, so the time to that frame's end is script, layout and paint with no waiting. */
async function timeEdits(field) {
  const { port1, port2 } = new MessageChannel();
  const afterFrame = () =>
    new Promise((resume) => {
      port1.onmessage = resume;
      port2.postMessage(0);
    });
  const times = [];
  for (let edit = 0; edit < 31; edit++) {
    await new Promise((resume) => setTimeout(resume, 30));
    await new Promise(requestAnimationFrame);
    const lab = field.getRootNode().host;
    const { trace } = lab;
    const start = performance.now();
    if (field.localName === "input") {
      field.value = `1.${edit + 11}`;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    } else {
      field.click();
    }
    do await afterFrame();
    while (lab.trace === trace);
    await lab.updateComplete;
    lab.shadowRoot.querySelector(".content").getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times;
}

async function editTime(page, lesson) {
  const medians = [];
  for (const [step, target] of [
    ["q", "x"],
    ["masked", "mask"],
  ]) {
    await show(page, lesson, step);
    medians.push(median(await cell(page, target, 1, 1).locator("input, button").evaluate(timeEdits)));
  }
  return Math.max(...medians);
}

export default async function* measure() {
  yield withinBudget("dist/index.html, gzipped", gzipSync(readFileSync(new URL(INDEX))).length / 1000, 300, "KB");
  const browser = await launchChromium();
  try {
    const starts = [];
    for (let run = 0; run < 7; run++) starts.push(await firstStep(browser));
    yield withinBudget("first step on screen", median(starts), 300);

    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    await page.goto(INDEX);
    await ready(page);
    yield withinBudget("edit at 8 tokens of width 8", await editTime(page, lessonOf(8, 8)), 16);
    yield withinBudget("edit at 64 tokens of width 64", await editTime(page, lessonOf(64, 64)), 50);
  } finally {
    await browser.close();
  }
}
