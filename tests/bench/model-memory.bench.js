// How far Chromium's page process grows while GPT-2 downloads and loads. It reads the figures from Linux's /proc.
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { launch } from "puppeteer-core";
import { serve } from "../../cli/server.js";
import { ensureChromium } from "../../scripts/lib/chromium.js";
import { dist } from "../../scripts/lib/dist.js";
import { ensureCheckpoint, GPT2, packCheckpoint } from "../../scripts/lib/real-models.js";

const MOST_TIMES_THE_WEIGHTS = 1.3;

/** In bytes. `code` is mapped files: Chromium's own program, which all its processes share. */
function memoryOf(id) {
  const status = readFileSync(`/proc/${id}/status`, "utf8");
  const field = (name) => 1024 * status.match(`${name}:\\s+(\\d+)`)[1];
  return { now: field("VmRSS"), peak: field("VmHWM"), code: field("RssFile") };
}

/** Loads a model in a new browser, with an empty cache. */
async function growthOnLoading(address, folder) {
  // Watching the network, as Playwright always does, makes the page's process keep copies of the downloads.
  const browser = await launch({
    executablePath: await ensureChromium(),
    args: ["--no-sandbox"],
    networkEnabled: false,
  });
  try {
    const page = await browser.newPage();
    await page.goto(address);
    await setTimeout(1000);
    const { processInfo } = await (await browser.target().createCDPSession()).send("SystemInfo.getProcessInfo");
    const renderers = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => [id, memoryOf(id)]);
    const weights = await page.evaluate(async (folder) => {
      globalThis.model = await AttentionLabModel.loadModel(`./${folder}/`);
      return model.info.memoryBytes;
    }, folder);
    const growths = renderers.map(([id, before]) => {
      const after = memoryOf(id);
      return { all: after.peak - before.now, code: after.code - before.code };
    });
    return { weights, ...growths.reduce((a, b) => (a.all > b.all ? a : b)) };
  } finally {
    await browser.close();
  }
}

export default async function* () {
  if (process.platform !== "linux") return console.log("This benchmark runs only on Linux.");
  const models = { float32: await ensureCheckpoint(GPT2), "8-bit": await packCheckpoint(GPT2) };
  const site = mkdtempSync(join(tmpdir(), "attention-lab-"));
  for (const [name, folder] of Object.entries({ ...models, lab: dist })) symlinkSync(folder, join(site, name));
  writeFileSync(join(site, "index.html"), '<!doctype html><script src="lab/model-classic.js"></script>');
  const { server, address } = await serve(site, 0);
  try {
    for (const name of Object.keys(models)) {
      const { weights, all, code } = await growthOnLoading(address, name);
      const describe = (bytes) => `${(bytes / 1e6).toFixed(0)} MB, ${(bytes / weights).toFixed(2)} times the weights`;
      yield {
        name: `GPT-2 in ${name}, peak memory while loading`,
        ratio: (MOST_TIMES_THE_WEIGHTS * weights) / (all - code),
        target: 1,
        detail: `${describe(all - code)}; with Chromium's shared code ${describe(all)}`,
      };
    }
  } finally {
    server.close().closeAllConnections();
    rmSync(site, { recursive: true });
  }
}
