import type { Lesson } from "../api/index.ts";
import type { Work } from "../api/pacing.ts";
import { type Difference, differences, withDifferences } from "../editing/differences.ts";
import { mathematicsOf } from "../editing/fields.ts";
import { fingerprint, readStored, storageKey, writeLarge, writeStored } from "./storage.ts";

interface StoredDraft {
  version: 1;
  differences: Difference[];
}

/** Edits outlive the element even where storage is refused, for as long as the page is open. */
const unsaved = new Map<string, Lesson>();

/**
 * Unsaved edits to one lesson in one element. The key holds the lesson's content, so another lesson never overwrites
 * them and they never hide a corrected lesson.
 */
export class Draft {
  /** Also keys whatever else is stored about this lesson in this element. */
  readonly id: string;
  readonly #original: Lesson;
  readonly #key: string;

  private constructor(id: string, original: Lesson) {
    this.id = id;
    this.#original = original;
    this.#key = `draft:${id}`;
  }

  /** A built-in lesson is known by its id and numbers, so that a release which rewords it keeps everyone's work. */
  static *of(scope: string, original: Lesson, builtInId?: string): Work<Draft> {
    const name = yield* fingerprint(builtInId ? [builtInId, mathematicsOf(original)] : original);
    return new Draft(`${scope}:${name}`, original);
  }

  get exists(): boolean {
    return unsaved.has(this.#key) || readStored(this.#key) !== undefined;
  }

  read(): Lesson {
    const stored = readStored<StoredDraft>(this.#key);
    const changes = stored?.version === 1 ? stored.differences : [];
    return unsaved.get(this.#key) ?? withDifferences(this.#original, changes);
  }

  /** Returns whether the edits will survive a reload. */
  *write(lesson: Lesson): Work<boolean> {
    const stored: StoredDraft = { version: 1, differences: [] };
    for (const difference of differences(this.#original, lesson)) {
      stored.differences.push(difference);
      yield;
    }
    if (!stored.differences.length) writeStored(this.#key, undefined);
    const isSafe = !stored.differences.length || (yield* writeLarge(this.#key, stored));
    if (isSafe) unsaved.delete(this.#key);
    else unsaved.set(this.#key, lesson);
    return isSafe;
  }

  isChangedBy(event: StorageEvent): boolean {
    return event.key === storageKey(this.#key);
  }
}
