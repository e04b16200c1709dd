// What one element is showing. The element owns attributes and the DOM, and this owns everything else.
import type { Core, Lesson } from "../api/index.ts";
import { type Work, withPauses } from "../api/pacing.ts";
import { isPanel } from "../present/stages.ts";
import {
  CONTROL_NAMES,
  type Control,
  type Dialog,
  type Host,
  type OpenOptions,
  type Preferences,
  type Workbench,
} from "../state/host.ts";
import { Lab } from "../state/lab.ts";
import { addToLibrary } from "../state/library.ts";
import { COURSE } from "../wording/dialogs.ts";
import { EMBEDDING } from "../wording/share.ts";
import type { AttentionLab } from "./attention-lab.ts";
import type { Screen } from "./screen.ts";
import { builtInLesson, scopeOf } from "./source.ts";

const NARROW_PIXELS = 560;
const WIDE_PIXELS = 960;
const BY_DEFAULT = CONTROL_NAMES.filter((name) => name !== "lessons");

const words = (list: string | undefined) => list?.split(/[\s,]+/).filter(Boolean);

export class Controller implements Host, Screen {
  readonly core: Core;
  readonly preferences: Preferences = { decimals: 3, orientation: "rows", showsCost: false };
  lab?: Lab;
  workbench?: Workbench;
  origin?: Workbench;
  dialog?: Dialog;
  /** Why something asked of the element did not happen. The open lesson, if any, stays. */
  problem?: string;
  /** What to print in place of the screen. */
  printout?: string;
  width = Number.POSITIVE_INFINITY;

  /** Long work that is under way. */
  readonly jobs = new Set<Promise<unknown>>();

  readonly #element: AttentionLab;
  readonly #workbenches = new Set<Workbench>();
  #openings = 0;

  constructor(element: AttentionLab, core: Core) {
    this.#element = element;
    this.core = core;
  }

  get isReadOnly(): boolean {
    return this.#element.readonly;
  }

  /** A read-only lab shares no draft with the same lesson where it can be edited. */
  get draftScope(): string {
    return scopeOf(this.#element) + (this.isReadOnly ? " read-only" : "");
  }

  get isNarrow(): boolean {
    return this.width < NARROW_PIXELS;
  }

  get isWide(): boolean {
    return this.width >= WIDE_PIXELS;
  }

  get chosenSteps(): string[] | undefined {
    return words(this.#element.steps);
  }

  get shareBase(): string | undefined {
    const { shareBase, baseURI } = this.#element;
    return shareBase && URL.canParse(shareBase, baseURI) ? new URL(shareBase, baseURI).href : undefined;
  }

  /** Plain names list all that is shown. Names after + or - add to the default set, or take from it. */
  shows(control: Control): boolean {
    const names = words(this.#element.controls);
    if (names?.includes(`-${control}`)) return false;
    if (names?.includes(control) || names?.includes(`+${control}`)) return true;
    const adjustsDefault = names === undefined || (names.length > 0 && names.every((name) => /^[+-]/.test(name)));
    return adjustsDefault && (BY_DEFAULT as Control[]).includes(control);
  }

  isShowing(document: object): boolean {
    return this.lab?.document === document;
  }

  refresh(): void {
    this.#element.requestUpdate();
  }

  async work<Result>(work: Work<Result>, signal?: AbortSignal): Promise<Result> {
    const job = withPauses(work, signal);
    // Without a render, which in a large lesson is itself slow.
    const showBusy = () => this.#element.renderRoot.querySelector(".busy")?.toggleAttribute("hidden", !this.jobs.size);
    this.jobs.add(job);
    showBusy();
    try {
      return await job;
    } finally {
      this.jobs.delete(job);
      showBusy();
    }
  }

  afterRender(action: (root: ShadowRoot) => void): void {
    this.refresh();
    this.#element.updateComplete.then(() => action(this.#element.renderRoot as ShadowRoot));
  }

  emit(name: string, detail: unknown): void {
    this.#element.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }

  /** The element has the printout's styles already, and a strict CSP would refuse them inline. */
  setPrintout(html: string | undefined): void {
    this.printout = html?.replace(/^<style>.*?<\/style>/s, "");
    this.refresh();
  }

  print(html: string): void {
    this.setPrintout(html);
    this.dialog = undefined;
    this.afterRender(() => {
      let isRefused = parent !== window;
      addEventListener("beforeprint", () => (isRefused = false), { once: true });
      window.print();
      // A sandbox ignores the call without a word.
      if (!isRefused) return;
      this.setPrintout(undefined);
      this.fail(EMBEDDING.cannotPrint);
    });
  }

  showDialog(dialog: Dialog | undefined): void {
    this.dialog = dialog;
    if (this.lab) this.lab.refusal = undefined;
    this.lab?.document.endGesture();
    this.refresh();
  }

  showWorkbench(workbench: Workbench): void {
    this.#openings++;
    this.workbench?.pause();
    this.lab?.playback.stop();
    this.workbench = workbench;
    this.#workbenches.add(workbench);
    this.problem = undefined;
    this.emit("attention-tool", { id: workbench.id });
    this.showDialog(undefined);
  }

  /** A lesson that the reader brings is kept in the browser's library, so that a reload does not lose it. */
  async openLesson(source: string | Lesson, options: OpenOptions = {}): Promise<void> {
    const opening = ++this.#openings;
    const lab = await this.#labOf(source);
    const stored = typeof source === "string" ? undefined : await this.work(addToLibrary(source));
    if (!this.#show(lab, options, opening)) return;
    if (stored?.isSaved === false && !options.from) this.problem = COURSE.notStored;
    this.emit("attention-lesson", { id: lab.lessonId, savedAs: stored?.id, lesson: lab.lesson, byReader: true });
  }

  /** Opens the lesson that the element's attributes or properties give. It reads `options` last, as they may change. */
  async openGiven(wanted: Promise<string | Lesson>, options: OpenOptions): Promise<void> {
    const opening = ++this.#openings;
    const pageBefore = this.lab?.cursor.page;
    const lab = await wanted
      .then((source) => (opening === this.#openings ? this.#labOf(source) : undefined))
      .catch((error) => {
        if (opening === this.#openings) throw error;
      });
    if (!lab || !this.#show(lab, options, opening)) return;
    this.emit("attention-lesson", { id: lab.lessonId, lesson: lab.lesson, byReader: false });
    // The reader's place carries over to a new lesson if it can, and it is no fault if it cannot.
    if (options.step !== pageBefore) this.checkStep(lab, options.step);
  }

  checkStep(lab: Lab, step: string | undefined): void {
    if (step && !isPanel(step) && !lab.trace.find(step)) this.fail(EMBEDDING.unknownStep(step, lab.pages));
  }

  fail(message: string): void {
    this.problem = message;
    this.emit("attention-error", { message });
    this.refresh();
  }

  rest(): void {
    this.lab?.rest();
    for (const workbench of this.#workbenches) {
      workbench.pause();
      workbench.dispose?.();
    }
  }

  #labOf(source: string | Lesson): Promise<Lab> {
    return typeof source === "string" ? Lab.open(this, builtInLesson(source), source) : Lab.open(this, source);
  }

  /** Returns false if something else has been asked for since `opening`. The render comes later, after any events. */
  #show(lab: Lab, options: OpenOptions, opening: number): boolean {
    if (opening !== this.#openings) {
      lab.rest();
      return false;
    }
    this.lab?.rest();
    this.workbench?.pause();
    lab.goTo(options.step ?? lab.cursor.page, options.head);
    Object.assign(this, { lab, origin: options.from, workbench: undefined, dialog: undefined, problem: undefined });
    if (lab.practice.isOn)
      this.emit("attention-exercise", { restore: (state: unknown) => lab.practice.restore(state) });
    this.refresh();
    return true;
  }
}
