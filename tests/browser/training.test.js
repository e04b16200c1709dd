import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import tasks from "../../web/training/tasks.json" with { type: "json" };
import { press, ready, useBrowser } from "../support/page.js";
import { assertUsable, attentionShown, bars, numberIn, slide, strictPage } from "../support/workbench.js";

const open = useBrowser();
const [story, copy, cheat] = tasks;

const legend = (page, kind) => page.locator(`.loss li.${kind}`);
const lossOf = async (page, kind) => numberIn(await legend(page, kind).locator("b").textContent());
const stepOf = async (page) => Number((await legend(page, "current").locator("span").textContent()).replace(/\D/g, ""));
const sentences = (page) => page.getByLabel("Sentences, one per line");
const alert = (page) => page.getByRole("alert").textContent();
const openSettings = (page) => page.getByText("Settings", { exact: true }).press("Enter");

async function train(page) {
  await press(page, "Train");
  await page.getByRole("button", { name: "Train", exact: true }).waitFor();
}

async function enter(control, text) {
  await control.fill(text);
  await control.blur();
}

async function writeSentence(page) {
  await press(page, "Keep writing");
  await page.getByRole("button", { name: "Keep writing" }).waitFor();
  return (await page.locator(".written p").first().innerText()).replace(/\s+/g, " ");
}

test("the lesson chooser opens training, and a run can be paused, stepped and reset", async (t) => {
  const page = await open(t);
  await press(page, /choose a lesson/);
  await press(page, /^Train a tiny model/);
  assert.match(page.url(), /#tool=train$/);
  await assertUsable(page);
  const first = await lossOf(page, "current");

  await press(page, "Train");
  await press(page, "Pause");
  const paused = await stepOf(page);
  assert.ok(paused > 0 && paused < story.steps);
  await press(page, "One step");
  assert.equal(await stepOf(page), paused + 1);
  const reached = await lossOf(page, "current");
  assert.ok(reached < first);

  await press(page, "Reset");
  assert.deepEqual([await stepOf(page), await lossOf(page, "current")], [0, first]);
  assert.equal(await lossOf(page, "earlier"), reached);
  await openSettings(page);
  await enter(page.getByLabel("Seed"), "2");
  assert.notEqual(await lossOf(page, "current"), first);
  await press(page, "Adam");
  assert.equal(await page.getByLabel("Learning rate").inputValue(), "0.02");
});

test("a phone starts with the sentences and Train, and the rest is folded away and explained", async (t) => {
  const page = await open(t, "tool=train", { viewport: { width: 360, height: 740 } });
  const boxes = [sentences(page), page.getByRole("button", { name: "Train", exact: true }), page.locator(".loss")];
  const [text, action, loss] = await Promise.all(boxes.map((part) => part.boundingBox()));
  assert.ok(text.y < action.y && action.y < loss.y && loss.y + loss.height <= 740);
  const folded = [page.getByText("The size of a step."), page.getByRole("slider", { name: "Top-k" })];
  const visibility = () => Promise.all(folded.map((part) => part.isVisible()));
  assert.deepEqual(await visibility(), [false, false]);
  await openSettings(page);
  await page.getByText("How a word is drawn").press("Enter");
  await press(page, "One step");
  assert.deepEqual(await visibility(), [true, true]);
  await assertUsable(page);
});

test("rounded numbers say so, and only a word that was cut reads as zero", async (t) => {
  const page = await open(t, "tool=train");
  await train(page);
  const shares = () => page.locator(".prediction li > :last-child").allTextContents();
  for (const text of [...(await shares()), ...(await page.locator(".loss b").allTextContents())])
    assert.ok(text.startsWith("≈") && numberIn(text) > 0, text);
  const weights = (await attentionShown(page)).flat().filter((weight) => weight !== null);
  assert.ok(Math.min(...weights) > 0 && Math.min(...weights) < 0.0005);
  await slide(page, "Top-k", 2);
  assert.deepEqual((await shares()).slice(2), ["0", "0", "0", "0"]);
});

test("a stripe forms in the copying task, and the uniform run is kept to compare with", async (t) => {
  const page = await open(t, "tool=train");
  await press(page, copy.title);
  await openSettings(page);
  await press(page, "Uniform");
  await train(page);
  assert.deepEqual((await attentionShown(page))[3], [0.25, 0.25, 0.25, 0.25, null, null, null, null]);
  await press(page, "Learned");
  await train(page);
  assert.equal(await stepOf(page), copy.steps);
  const weights = await attentionShown(page);
  assert.ok([4, 5, 6].every((row) => weights[row][row - 3] > 0.6));
  // Three free choices among three colours, in eight targets.
  assert.equal(await lossOf(page, "lowest"), Number(((3 * Math.log(3)) / 8).toFixed(3)));
  assert.match(await legend(page, "earlier").textContent(), /attention: uniform/);
  assert.ok((await lossOf(page, "earlier")) > (await lossOf(page, "current")) + 0.25);
  await slide(page, "Temperature", 0);
  assert.equal(await writeSentence(page), "blue red green again blue red green in the text");
  await assertUsable(page);
});

test("without the mask the loss falls below what is honestly possible", async (t) => {
  const page = await open(t, "tool=train");
  await press(page, cheat.title);
  await train(page);
  assert.ok((await lossOf(page, "current")) < (await lossOf(page, "lowest")) / 2);
  assert.ok((await attentionShown(page)).flat().every(Boolean));
});

test("the sampling controls act on the bars, and made-up sentences are marked", async (t) => {
  const page = await open(t, "tool=train");
  await train(page);
  await page.getByLabel("Start with").fill("The cat sat on the");
  const plain = await bars(page);
  await slide(page, "Top-k", 2);
  const [first, second, third] = await bars(page);
  assert.ok(Math.abs(first.share - plain[0].share / (plain[0].share + plain[1].share)) < 0.003);
  assert.deepEqual([second.note, third.note, third.share], ["", "cut by top-k", 0]);
  await slide(page, "Top-p", 0.1);
  assert.deepEqual((await bars(page))[1], { word: second.word, note: "cut by top-p", share: 0 });
  assert.match(await page.locator(".prediction .hint").textContent(), /^1 of 20 can be drawn/);

  await page.getByLabel("Start with").fill("The cat sat on the moon");
  await press(page, "Add one");
  assert.match(await page.locator(".written").innerText(), /The cat sat on the moon\s+never in the text/);
  assert.equal(await page.locator(".written mark").textContent(), "moon");
  await assertUsable(page);

  await page.getByLabel("Start with").fill("The zebra");
  assert.match(await alert(page), /“zebra” is not one/);
  await assertUsable(page);
});

test("sentences survive a reload, and bad text loses neither itself nor the model", async (t) => {
  const page = await open(t, "tool=train");
  const own = "<b>up</b> we go\ndown we go";
  await enter(sentences(page), own);
  await press(page, "One step");
  assert.deepEqual(await page.locator(".attention thead th").allTextContents(), ["[start]", "<b>up</b>", "we", "go"]);
  assert.doesNotMatch(await page.locator(".prose").textContent(), /cat/);
  assert.equal((await bars(page)).length, 5);

  const bad = `${own}\n${"word ".repeat(25)}`;
  await enter(sentences(page), bad);
  assert.match(await alert(page), /Line 3 has 25 words, and the limit is 24/);
  assert.equal(await stepOf(page), 1);
  await assertUsable(page);

  await page.reload();
  await ready(page);
  assert.equal(await sentences(page).inputValue(), bad);
  assert.match(await alert(page), /Line 3/);
  await enter(sentences(page), "a b c d e f g h i j k l");
  await assertUsable(page);
  await press(page, /^Restore/);
  assert.equal(await sentences(page).inputValue(), story.setup.text);
});

test("the screen says when it cannot store the sentences", async (t) => {
  const page = await open(t, "tool=train");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await enter(sentences(page), "one two");
  await page.getByText("a reload will lose them").waitFor();
});

test("bad settings are refused, and divergence keeps the last good weights", async (t) => {
  const page = await open(t, "tool=train");
  await press(page, "One step");
  await openSettings(page);
  for (const [label, value, message, kept] of [
    ["Learning rate", "0", /greater than 0/, "0.5"],
    ["Seed", "1.5", /whole number/, "1"],
    ["Seed", "", /number/, "1"],
  ]) {
    await enter(page.getByLabel(label), value);
    assert.match(await alert(page), message);
    assert.deepEqual([await page.getByLabel(label).inputValue(), await stepOf(page)], [kept, 1]);
  }

  const before = await attentionShown(page);
  await enter(page.getByLabel("Learning rate"), "1e9");
  await train(page);
  assert.match(await alert(page), /Training stopped, because step 2/);
  assert.deepEqual(await attentionShown(page), before);
  await assertUsable(page);
  await enter(page.getByLabel("Learning rate"), "0.1");
  await press(page, "One step");
  assert.deepEqual([await stepOf(page), await page.getByRole("alert").count()], [2, 0]);
});

test("the weights open as a lesson, and the way back finds the run as it was", async (t) => {
  const page = await open(t, "tool=train");
  await press(page, "Train");
  await press(page, "Pause");
  await page.getByLabel("Attention in").selectOption({ label: "The fish swam in the sea" });
  const [step, weights] = [await stepOf(page), await attentionShown(page)];
  await press(page, "Open in the stepper");
  await page.locator('.matrix[data-step="weights"]').waitFor();
  const opened = await page
    .locator("attention-lab")
    .evaluate(({ trace, currentLesson }) => [currentLesson.tokens[2], trace.step("weights").values.at(-1)]);
  assert.deepEqual([opened[0], opened[1].map((weight) => Number(weight.toFixed(3)))], ["fish", weights.at(-1)]);
  await press(page, /^Return to/);
  assert.deepEqual([await stepOf(page), await attentionShown(page)], [step, weights]);
});

test("training and writing work under a strict Content Security Policy", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "attention-lab-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "strict.html"), strictPage());
  const page = await open(t);
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  await page.goto(`${pathToFileURL(join(folder, "strict.html"))}#tool=train`);
  await train(page);
  assert.match(await writeSentence(page), /^The cat sat (on|in) the \w+ (never )?in the text$/);
  assert.deepEqual(complaints, []);
});
