import { InputError } from "../input-error.ts";
import type { FolderFile } from "../sources/folder.ts";
import type { WholeFile } from "../types.ts";

export type JsonObject = Record<string, unknown>;

const MOST_TEXT_BYTES = 64_000_000;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The object in `text`, or undefined if it holds anything else. */
export function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** A config, an index or a tokenizer. As a Blob, it reaches the worker without a copy in this thread. */
export async function readWhole(file: FolderFile): Promise<WholeFile> {
  const parts: Blob[] = [];
  let bytes = 0;
  for await (const chunk of file.read()) {
    bytes += chunk.length;
    if (bytes > MOST_TEXT_BYTES) throw new InputError("file-too-large", file.name, { limit: MOST_TEXT_BYTES });
    parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
  }
  return { name: file.name, contents: new Blob(parts) };
}

export async function objectIn({ name, contents }: WholeFile): Promise<JsonObject> {
  const object = parseObject(await contents.text());
  if (!object) throw new InputError("bad-json", name);
  return object;
}

export const readObject = async (file: FolderFile) => objectIn(await readWhole(file));
