import { type BPE, Tokenizer } from "@huggingface/tokenizers";
import { isObject, type JsonObject, objectIn, textIn, type WholeFile } from "../checkpoint/json.ts";
import { InputError } from "../input-error.ts";

const END_OF_TEXT = "<|endoftext|>";
const OPTIONS = { clean_up_tokenization_spaces: false };

/** What tokenizer.json would hold for GPT-2's older pair of files. */
function fromVocabulary(vocab: JsonObject, merges: string): JsonObject {
  const byteLevel = { type: "ByteLevel", add_prefix_space: false };
  return {
    model: { type: "BPE", vocab, merges: merges.split(/\r?\n/).filter((line) => line && !line.startsWith("#version")) },
    added_tokens: END_OF_TEXT in vocab ? [{ id: vocab[END_OF_TEXT], content: END_OF_TEXT, special: true }] : [],
    normalizer: null,
    pre_tokenizer: byteLevel,
    post_processor: null,
    decoder: byteLevel,
  };
}

/**
 * Fills a byte-pair model's tables an entry at a time. The library's constructor would make and keep several copies of
 * each, which for GPT-2 is 9 MB more.
 */
function build(json: JsonObject): Tokenizer {
  const settings = isObject(json.model) ? json.model : {};
  const { vocab, merges } = settings;
  if (!isObject(vocab) || !Array.isArray(merges)) return new Tokenizer(json, OPTIONS);

  const tokenizer = new Tokenizer({ ...json, model: { ...settings, vocab: {}, merges: [] } }, OPTIONS);
  const model = tokenizer.model as BPE;
  // Added tokens are in the tables already, and come before the vocabulary's.
  for (const token in vocab) {
    const id = vocab[token] as number;
    if (!model.tokens_to_ids.has(token)) model.tokens_to_ids.set(token, id);
    model.vocab[id] ??= token;
  }
  model.unk_token_id = model.tokens_to_ids.get(model.unk_token as string);
  merges.forEach((merge, rank) => {
    model.bpe_ranks.set(JSON.stringify(typeof merge === "string" ? merge.split(" ", 2) : merge), rank);
  });
  return tokenizer;
}

/** JavaScript's \s includes U+FEFF and leaves out U+0085, unlike the pattern that the models were trained with. */
function useUnicodeSpaces(tokenizer: Tokenizer): void {
  const splitter = tokenizer.pre_tokenizer as { pattern?: unknown; byte_encoder?: unknown } | null;
  if (!splitter?.byte_encoder || !(splitter.pattern instanceof RegExp)) return;
  const source = splitter.pattern.source.replaceAll("\\s", "\\p{White_Space}").replaceAll("\\S", "\\P{White_Space}");
  splitter.pattern = new RegExp(source, splitter.pattern.flags);
}

/** `file` is tokenizer.json, or vocab.json if there is a file of merges. */
export function readTokenizer(file: WholeFile, merges?: WholeFile): Tokenizer {
  const json = objectIn(file);
  const description = merges ? fromVocabulary(json, textIn(merges)) : json;
  try {
    const tokenizer = build(description);
    useUnicodeSpaces(tokenizer);
    tokenizer.encode("a");
    return tokenizer;
  } catch (error) {
    throw new InputError("bad-tokenizer", file.name, { reason: (error as Error).message });
  }
}
