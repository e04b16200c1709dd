// Lessons that someone opened or started in this browser, so that a reload or another lesson does not lose them.
import type { Lesson } from "../api/index.ts";
import type { Work } from "../api/pacing.ts";
import { fingerprint, readStored, writeLarge, writeStored } from "./storage.ts";

export interface LibraryEntry {
  id: string;
  title: string;
}

const unsaved = new Map<string, Lesson>();

const storedEntries = () => readStored<LibraryEntry[]>("library") ?? [];

export function libraryEntries(): LibraryEntry[] {
  return [...[...unsaved].map(([id, { title = "" }]) => ({ id, title })), ...storedEntries()];
}

export const fromLibrary = (id: string) => unsaved.get(id) ?? readStored<Lesson>(`lesson:${id}`);

export function removeFromLibrary(id: string): void {
  unsaved.delete(id);
  writeStored(`lesson:${id}`, undefined);
  writeStored(
    "library",
    storedEntries().filter((entry) => entry.id !== id),
  );
}

export function* addToLibrary(lesson: Lesson): Work<{ id: string; isSaved: boolean }> {
  const id = yield* fingerprint(lesson);
  const isSaved =
    (yield* writeLarge(`lesson:${id}`, lesson)) &&
    writeStored("library", [{ id, title: lesson.title ?? "" }, ...storedEntries().filter((entry) => entry.id !== id)]);
  if (!isSaved) unsaved.set(id, lesson);
  return { id, isSaved };
}
