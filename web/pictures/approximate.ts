// Numbers that are in no trace, such as a trainer's loss, written by the core's rules.
import type { Core } from "../api/index.ts";
import { typeset } from "../present/numbers.ts";

export const digitsOf = (core: Core, value: number) => typeset(core.parseNumber(`${value}`).text);

/** Even a short number gets the sign, since floating point can have rounded it to 0 or 1. */
export const approximately = (core: Core, value: number) => `≈\u202f${digitsOf(core, value)}`;
