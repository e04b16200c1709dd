import { InputError } from "../input-error.ts";
import type { SourceOptions } from "../types.ts";
import { ByteReader } from "./byte-reader.ts";
import { type Entry, forget, PIECE_BYTES, readEntry, readPiece, saveAbsence, savePiece } from "./download-cache.ts";
import { chunksOf, type Folder, type FolderFile } from "./folder.ts";

/** Hugging Face answers 401 for a model that does not exist, and S3 403 for a file. */
const MISSING = [401, 403, 404, 410];
const HEAD_UNSUPPORTED = [405, 501];

class RemoteFile implements FolderFile {
  readonly name: string;
  readonly url: URL;
  readonly #options: SourceOptions;
  /** Shared by a folder's files. A new buffer for each would pile up until they were collected. */
  readonly #spareBuffers: Uint8Array<ArrayBuffer>[];
  #entry: Entry = { version: "", size: undefined, bytes: 0, isComplete: false };

  constructor(name: string, base: URL, options: SourceOptions, spareBuffers: Uint8Array<ArrayBuffer>[]) {
    this.name = name;
    this.url = new URL(encodeURIComponent(name), base);
    this.#options = options;
    this.#spareBuffers = spareBuffers;
  }

  get size() {
    return this.#entry.isComplete ? this.#entry.bytes : this.#entry.size;
  }

  get bytesAtHand() {
    return this.#entry.bytes;
  }

  /** Asks the server for the file's size and version, and says whether it exists. */
  async locate(): Promise<boolean> {
    const kept = this.#options.cache === false ? undefined : await readEntry(this.url.href);
    try {
      const { status, headers, ok } = await this.#fetch({ method: "HEAD" }, [...MISSING, ...HEAD_UNSUPPORTED]);
      if (MISSING.includes(status)) {
        if (this.#options.cache !== false && !kept) await saveAbsence(this.url.href);
        return false;
      }
      if (!ok) return true;
      const size = Number(headers.get("content-length")) || undefined;
      // A file without a version is not cached, since a teacher's new one could not be told from it.
      const stamp = headers.get("etag") ?? headers.get("last-modified");
      this.#entry = { ...this.#entry, size, version: stamp ? `${stamp} ${size}` : "" };
      if (stamp && kept?.version === this.#entry.version) this.#entry = kept;
      else if (kept) await forget(this.url.href);
    } catch (error) {
      // Offline, a complete copy will do.
      if (!kept?.isComplete || !(error instanceof InputError)) throw error;
      this.#entry = kept;
    }
    return !this.#entry.isAbsent;
  }

  async *read(): AsyncGenerator<Uint8Array> {
    const buffer = this.#spareBuffers.pop() ?? new Uint8Array(PIECE_BYTES);
    try {
      yield* this.#pieces(buffer);
    } finally {
      this.#spareBuffers.push(buffer);
    }
  }

  async *#pieces(buffer: Uint8Array<ArrayBuffer>): AsyncGenerator<Uint8Array> {
    let start = 0;
    while (start < this.#entry.bytes) {
      const piece = await readPiece(this.url.href, this.#entry, start, buffer);
      if (!piece?.length) break;
      start += piece.length;
      yield piece;
    }
    if (this.#entry.isComplete && start === this.#entry.bytes) return;
    try {
      yield* this.#download(start, buffer);
    } catch (error) {
      throw this.#failure(error);
    }
  }

  async *#download(start: number, buffer: Uint8Array<ArrayBuffer>): AsyncGenerator<Uint8Array> {
    const headers: HeadersInit = start ? { range: `bytes=${start}-` } : {};
    const { body, status } = await this.#fetch({ headers }, start ? [416] : []);
    // 416 says that nothing is left: the file's size is a whole number of pieces.
    if (!body || status === 416) return;
    const reader = new ByteReader(chunksOf(body));
    let isCaching = this.#options.cache !== false && this.#entry.version !== "";
    try {
      if (status !== 206) await reader.skip(start);
      for (let bytes = start, isComplete = false; !isComplete; ) {
        const piece = await reader.fill(buffer);
        bytes += piece.length;
        isComplete = piece.length < PIECE_BYTES;
        if (isCaching) isCaching = await savePiece(this.url.href, { ...this.#entry, bytes, isComplete }, piece);
        yield piece;
      }
    } finally {
      await reader.close();
    }
  }

  async #fetch(request: RequestInit, allowed: readonly number[]): Promise<Response> {
    // The browser's own cache would hold a second copy.
    const init: RequestInit = {
      ...request,
      cache: "no-store",
      referrerPolicy: "no-referrer",
      signal: this.#options.signal,
    };
    const response = await fetch(this.url, init).catch((error) => Promise.reject(this.#failure(error)));
    if (response.ok || allowed.includes(response.status)) return response;
    throw new InputError("download-refused", this.name, { host: this.url.host, status: response.status });
  }

  #failure(error: unknown): unknown {
    if (this.#options.signal?.aborted) return this.#options.signal.reason;
    return error instanceof InputError ? error : new InputError("download-failed", this.name, { host: this.url.host });
  }
}

export function remoteFolder(name: string, base: URL, options: SourceOptions): Folder {
  const found: RemoteFile[] = [];
  const spareBuffers: Uint8Array<ArrayBuffer>[] = [];
  return {
    name,
    async find(fileName) {
      const file = new RemoteFile(fileName, base, options, spareBuffers);
      if (!(await file.locate())) return undefined;
      found.push(file);
      return file;
    },
    async forget() {
      await Promise.all(found.map(({ url }) => forget(url.href)));
    },
  };
}
