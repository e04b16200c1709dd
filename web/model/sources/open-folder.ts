import { excerpt } from "../checks.ts";
import { InputError } from "../input-error.ts";
import { importNode, isNode } from "../node.ts";
import type { ModelSource, SourceOptions } from "../types.ts";
import type { Folder } from "./folder.ts";
import { diskFolder, pickedFolder } from "./local-folders.ts";
import { remoteFolder } from "./remote-folder.ts";

const HUB = "https://huggingface.co";
const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;

const badSource = (source: unknown) => new InputError("bad-source", "source", { source: excerpt(source) });

const hubFolder = (name: string, revision: string, options: SourceOptions) =>
  remoteFolder(name, new URL(`${HUB}/${name}/resolve/${revision}/`), options);

/** Takes the address of a folder, of a file in it, or of a model's page on Hugging Face. */
function folderAt(address: string, options: SourceOptions): Folder {
  let url: URL;
  try {
    url = new URL(address, globalThis.document?.baseURI);
  } catch {
    throw badSource(address);
  }
  if (!/^https?:$/.test(url.protocol) || url.username || url.password) throw badSource(url.protocol);
  const path = url.pathname.replace(/\/[^/]*\.(json|safetensors)$/, "").replace(/\/$/, "");
  const page = url.origin === HUB && path.match(/^\/([^/]+(?:\/[^/]+)?)(?:\/(?:tree|blob|resolve)\/(.+))?$/);
  if (page) return hubFolder(`${page[1]}`, page[2] ?? "main", options);
  return remoteFolder(path.split("/").at(-1) || url.host, new URL(`${url.origin}${path}/`), options);
}

export async function openFolder(source: ModelSource, options: SourceOptions): Promise<Folder> {
  if (typeof source !== "string" && !(source instanceof URL)) {
    const files = Array.from(source ?? []);
    if (!files.length || !files.every((file) => file instanceof Blob)) throw badSource(source);
    return pickedFolder(files);
  }
  const text = String(source).trim();
  if (!text) throw badSource(text);
  if (isNode && !/^https?:/i.test(text)) {
    const path = text.startsWith("file:") ? (await importNode("url")).fileURLToPath(text) : String(source);
    // "models/typo" beside a folder "models" is a mistyped path, and no reason to ask Hugging Face.
    const isName = HUB_NAME.test(path) && !(await importNode("fs")).existsSync(path.replace(/\/.*/, ""));
    if (!isName) return diskFolder(path);
  }
  if (HUB_NAME.test(text)) return hubFolder(text, "main", options);
  if (/^(https?:|\.{0,2}\/)/i.test(text)) return folderAt(text, options);
  throw badSource(text);
}
