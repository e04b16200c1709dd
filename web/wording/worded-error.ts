export type ErrorParameters = Record<string, string | number>;

/**
 * Input that cannot be used. `message` is for people, and `path` starts with the field, argument or file at fault.
 * A subclass supplies the wording, so that a bundle carries only its own.
 */
export abstract class WordedError<Code extends string = string> extends Error {
  override readonly name = "InputError";
  readonly code: Code;
  readonly path: string;
  readonly parameters: ErrorParameters;

  constructor(message: string, code: Code, path: string, parameters: ErrorParameters) {
    super(message);
    this.code = code;
    this.path = path;
    this.parameters = parameters;
  }
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
