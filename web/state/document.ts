import { InputError, type Lesson, type Trace } from "../api/index.ts";
import type { Work } from "../api/pacing.ts";
import { checkBlankCount } from "../editing/blanks.ts";
import { areEqual } from "../editing/differences.ts";
import { type Edit, inTurn, mathematicsOf, spelledLike } from "../editing/fields.ts";
import { Draft } from "./draft.ts";
import type { Host } from "./host.ts";
import { fingerprint } from "./storage.ts";

interface Computed {
  lesson: Lesson;
  trace: Trace;
  exerciseId: string;
}

function* computed({ core }: Host, lesson: Lesson): Work<Computed> {
  const trace = yield* core.tasks.run(lesson);
  checkBlankCount(lesson.practice, trace);
  const exerciseId = lesson.practice?.length ? yield* fingerprint(mathematicsOf(lesson)) : "";
  return { lesson, trace, exerciseId };
}

/** Gestures whose result does not replace the draft. */
export const UNSAVED = { experiment: "experiment", otherTab: "another tab" };

const MOST_UNDO_STEPS = 500;

/** An open lesson: its edits, their history and its trace. It only ever holds a lesson that the core accepts. */
export class LessonDocument {
  readonly original: Lesson;
  readonly draft: Draft;
  isEdited: boolean;
  /** Whether the edits will survive a reload. */
  isSaved = true;

  readonly #host: Host;
  readonly #onChange: () => void;
  #current: Computed;
  #past: Lesson[] = [];
  #future: Lesson[] = [];
  #gesture?: string;
  #queue: Promise<unknown> = Promise.resolve();
  /** Edits that are not yet on screen, oldest first. */
  readonly #waiting: { gesture?: string; controller: AbortController }[] = [];

  private constructor(host: Host, original: Lesson, draft: Draft, current: Computed, onChange: () => void) {
    this.#host = host;
    this.original = original;
    this.draft = draft;
    this.#current = current;
    this.isEdited = !areEqual(current.lesson, original);
    this.#onChange = onChange;
  }

  /** With its draft, if it has one. Throws an InputError if the lesson is not valid. */
  static *open(
    host: Host,
    original: Lesson,
    builtInId: string | undefined,
    onChange: () => void,
  ): Work<LessonDocument> {
    const scope = host.draftScope;
    let current = yield* computed(host, original);
    const draft = yield* Draft.of(scope, original, builtInId);
    try {
      const { trace } = current;
      const lesson = draft.read();
      if (lesson !== original) {
        current = yield* computed(host, lesson);
        trace.release();
      }
    } catch {
      // A damaged draft must not keep the lesson from opening.
    }
    return new LessonDocument(host, original, draft, current, onChange);
  }

  get lesson(): Lesson {
    return this.#current.lesson;
  }

  get trace(): Trace {
    return this.#current.trace;
  }

  /** Names the numbers of an exercise, since answers hold for those alone. */
  get exerciseId(): string {
    return this.#current.exerciseId;
  }

  /** Resolves when every edit so far has been taken or refused. */
  get settled(): Promise<unknown> {
    return this.#queue;
  }

  /** Whether an edit, of `gesture` if one is given, is still on its way. Its controls must then be left as they are. */
  isWaiting(gesture?: string): boolean {
    return this.#waiting.some((edit) => gesture === undefined || edit.gesture === gesture);
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** The lesson before the latest edit. */
  get previous(): Lesson | undefined {
    return this.#past.at(-1);
  }

  /**
   * Resolves to the error if the core refuses the result, and then nothing changes.
   * Edits in a row with the same `gesture`, such as the keystrokes in one cell, undo together.
   */
  edit(change: Edit, gesture?: string): Promise<InputError | undefined> {
    return this.#enqueue(gesture, async (signal) => {
      const before = this.lesson;
      const lesson = spelledLike(await this.#host.work(this.#applied(change), signal), this.original);
      if (areEqual(lesson, before)) return;
      const next = await this.#host.work(computed(this.#host, lesson), signal);
      if (gesture === undefined || gesture !== this.#gesture)
        this.#past = [...this.#past.slice(1 - MOST_UNDO_STEPS), before];
      this.#gesture = gesture;
      if (areEqual(lesson, this.previous)) {
        this.#past.pop();
        this.#gesture = undefined;
      }
      this.#future = [];
      await this.#show(next, !Object.values(UNSAVED).includes(gesture ?? ""));
    });
  }

  endGesture(): void {
    this.#queue = this.#queue.then(() => (this.#gesture = undefined));
  }

  undo(): Promise<unknown> {
    return this.#enqueue(undefined, () => this.#travel(this.#past, this.#future));
  }

  redo(): Promise<unknown> {
    return this.#enqueue(undefined, () => this.#travel(this.#future, this.#past));
  }

  reset(): Promise<unknown> {
    return this.edit(() => this.original);
  }

  /** Another tab with this lesson shares its draft. Taking its edits in keeps either from overwriting the other's. */
  followStorage(event: StorageEvent): void {
    if (this.draft.isChangedBy(event)) this.edit(() => this.draft.read(), UNSAVED.otherTab);
  }

  *#applied(change: Edit): Work<Lesson> {
    yield* this.trace.wake();
    return yield* inTurn(change)(this.lesson, this.trace);
  }

  async #travel(from: Lesson[], to: Lesson[]): Promise<void> {
    const lesson = from.at(-1);
    if (!lesson) return;
    const next = await this.#host.work(computed(this.#host, lesson));
    from.pop();
    to.push(this.lesson);
    this.#gesture = undefined;
    await this.#show(next);
  }

  async #show(next: Computed, saves = true): Promise<void> {
    this.trace.release();
    this.#current = next;
    this.#waiting.shift();
    this.isEdited = !areEqual(next.lesson, this.original);
    // A small draft is written before the screen changes, and a large one after.
    const saving = saves ? this.#host.work(this.draft.write(next.lesson)) : this.isSaved;
    this.#onChange();
    if (this.isSaved === (await saving)) return;
    this.isSaved = !this.isSaved;
    this.#host.refresh();
  }

  /** A large lesson takes longer than a keystroke, so edits wait their turn, and a gesture's latest replaces the rest. */
  #enqueue(gesture: string | undefined, work: (signal: AbortSignal) => Promise<void>): Promise<InputError | undefined> {
    const latest = this.#waiting.at(-1);
    if (gesture !== undefined && gesture === latest?.gesture) latest.controller.abort();
    const controller = new AbortController();
    const edit = { gesture, controller };
    this.#waiting.push(edit);
    const outcome = this.#queue.then(async () => {
      try {
        await work(controller.signal);
      } catch (error) {
        if (error instanceof InputError) return error;
        if (!controller.signal.aborted) reportError(error);
      } finally {
        if (this.#waiting[0] === edit) this.#waiting.shift();
      }
      return undefined;
    });
    this.#queue = outcome;
    return outcome;
  }
}
