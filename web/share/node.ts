// What the build and the command need to write pages: dist/pages.js.
import { load } from "../api/index.ts";
import { atOnce } from "../api/pacing.ts";
import { FIRST_LESSON, LESSONS } from "../lessons/index.ts";
import { isPanel } from "../present/stages.ts";
import { wholeText } from "../present/writing.ts";
import { FRAME } from "../wording/lab.ts";
import { fallbackHtml, lessonPage } from "./lesson-page.ts";
import { pageHtml } from "./page-html.ts";

export { isPanel, LESSONS, lessonPage, load, wholeText };

/** dist/index.html */
export async function coursePage(script: string): Promise<string> {
  const first = LESSONS.get(FIRST_LESSON);
  const fallback = first ? atOnce(fallbackHtml(first, (await load()).run(first))) : "";
  return wholeText(pageHtml({ title: FRAME.product, script, attributes: { controls: "+lessons" }, fallback }));
}
