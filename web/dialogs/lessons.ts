import { html, nothing } from "lit";
import type { Lesson } from "../api/index.ts";
import { atOnce } from "../api/pacing.ts";
import { LESSON_TOPICS, layoutCourse } from "../course/graph.ts";
import { graphView } from "../course/graph-view.ts";
import { lessonFromSentence, wordsOf } from "../editing/sentence.ts";
import { LESSONS } from "../lessons/index.ts";
import { Draft } from "../state/draft.ts";
import type { Dialog, Host } from "../state/host.ts";
import { fromLibrary, libraryEntries, removeFromLibrary } from "../state/library.ts";
import { when } from "../views/text.ts";
import { button, checkbox, choices, field, iconButton, problem, textOf } from "../views/widgets.ts";
import { COURSE, FROM_SENTENCE } from "../wording/dialogs.ts";
import { FRAME } from "../wording/lab.ts";
import { messageOf } from "../wording/worded-error.ts";
import { openLessonFile } from "./files.ts";

export interface Tool {
  id: string;
  title: string;
  summary: string;
  open(): void;
}

const card = (title: string, summary: unknown, open: () => unknown, isCurrent = false) =>
  html`<button class="card" aria-current=${isCurrent ? "true" : nothing} @click=${open}><b>${title}</b> <span class="hint">${summary}</span></button>`;

export function lessonsDialog(host: Host, currentId: string | undefined, tools: Tool[]): Dialog {
  let view: "list" | "map" = "list";
  let withFacts = false;
  let sentence = "";
  let removed: Lesson | undefined;
  let failure: string | undefined;

  const change = (action: () => unknown) => () => {
    action();
    host.refresh();
  };

  async function attempt(action: () => Promise<void>): Promise<void> {
    failure = await action().then(() => undefined, messageOf);
    host.refresh();
  }

  // Not a form, since a sandboxed frame never submits one.
  function startFromSentence(): void {
    attempt(async () => {
      const { length } = wordsOf(sentence);
      if (!length) throw new Error(FROM_SENTENCE.empty);
      if (length > host.core.limits.tokens) throw new Error(FROM_SENTENCE.tooLong(length, host.core.limits.tokens));
      await host.openLesson(await host.work(lessonFromSentence(host.core, sentence, 1)));
    });
  }

  function openFile({ target }: Event): void {
    const picker = target as HTMLInputElement;
    const [file] = picker.files ?? [];
    if (file) attempt(() => openLessonFile(host, file));
    // So that choosing the same file again, once corrected, is a change.
    picker.value = "";
  }

  function ownLessons(): unknown {
    const forget = (id: string) => {
      removed = fromLibrary(id);
      removeFromLibrary(id);
    };
    const entries = libraryEntries().map(({ id, title }) => {
      const name = title || FRAME.untitled;
      return html`<li class="removable">${card(name, undefined, () => attempt(() => host.openLesson(fromLibrary(id) as Lesson)))}
        ${iconButton(
          "close",
          COURSE.forget(name),
          change(() => forget(id)),
        )}</li>`;
    });
    const restore = () => attempt(() => host.openLesson(removed as Lesson));
    return html`<h3>${COURSE.own}</h3>
      <div class="controls bottom">
        ${field(
          FROM_SENTENCE.label,
          html`<input dir="auto" size="30" autocomplete="off" placeholder=${FROM_SENTENCE.placeholder}
          @input=${(event: Event) => (sentence = textOf(event))} @keydown=${({ key, isComposing }: KeyboardEvent) => key === "Enter" && !isComposing && startFromSentence()} />`,
        )}
        ${button(FROM_SENTENCE.start, startFromSentence)}
        <label class="button file">${COURSE.openFile}<input class="unseen" type="file" accept=".json,application/json" @change=${openFile} /></label>
      </div>
      ${when(removed, () => button(COURSE.restore(removed?.title || FRAME.untitled), restore, { kind: "quiet" }))}${problem(failure)}${when(entries.length, () => html`<ul class="cards">${entries}</ul>`)}`;
  }

  function list(): unknown {
    const cards = [...LESSONS].map(([id, lesson]) => {
      const mark = when(
        atOnce(Draft.of(host.draftScope, lesson, id)).exists,
        () => html`<span class="badge">${FRAME.edited}</span>`,
      );
      return html`<li>${card(lesson.title ?? id, html`${lesson.summary} ${mark}`, () => host.openLesson(id), id === currentId)}</li>`;
    });
    return html`<ol class="cards numbered">${cards}</ol>`;
  }

  const render = () => html`<div class="controls spread"><h3>${COURSE.course}</h3>
      ${choices(
        COURSE.show,
        (["list", "map"] as const).map((each) => ({
          label: COURSE[each],
          isChosen: view === each,
          choose: change(() => (view = each)),
        })),
      )}</div>
    ${when(view === "map", () =>
      checkbox(
        COURSE.withFacts,
        withFacts,
        change(() => (withFacts = !withFacts)),
      ),
    )}
    ${view === "list" ? list() : graphView(host, layoutCourse(), LESSON_TOPICS.get(currentId ?? ""), withFacts)}
    ${when(tools.length, () => html`<h3>${COURSE.live}</h3><ul class="cards">${tools.map(({ title, summary, open }) => html`<li>${card(title, summary, open)}</li>`)}</ul>`)}
    ${when(!host.isReadOnly, ownLessons)}`;

  return { title: COURSE.title, isWide: true, render };
}
