// Calls to the core that cannot pause run in a worker, where the caller is able to wait for one.
import { awaited, type Work } from "./pacing.ts";
import { startModule } from "./start-module.ts";

/** What a call leaves beside its reply. Only `readMatrix` does. */
export interface Cells {
  values: Float64Array;
  fractions: string;
}

export interface Outcome {
  reply: string;
  cells: Cells;
}

type Call = [name: "readMatrix" | "diagnose" | "exercise", input: unknown, setting: unknown];
type Create = Parameters<typeof startModule>[0];

const IDLE_MS = 1000;

function make(module: unknown, [name, ...inputs]: Call): Outcome {
  const cells = {} as Cells;
  return { reply: (module as Record<Call[0], (...inputs: unknown[]) => string>)[name](...inputs, cells), cells };
}

/** The worker's script. It gets the compiled core, and then calls. All four functions travel as text, so close over nothing. */
function serve(create: Create, start: typeof startModule, run: typeof make): void {
  self.onmessage = ({ data: compiled }) =>
    start(create, compiled).then((module) => {
      self.onmessage = ({ data: call }) => {
        const outcome = run(module, call);
        postMessage(outcome, { transfer: outcome.cells.values ? [outcome.cells.values.buffer] : [] });
      };
      postMessage(0);
    }, reportError);
}

const ask = <Answer>(worker: Worker, question: unknown, transfer: Transferable[] = []) =>
  new Promise<Answer>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      reject(new Error(event.message));
    };
    worker.postMessage(question, transfer);
  });

/** `isLong` says whether the call could block a page. Its packed inputs may be used up. */
export type LongCall = (isLong: boolean, ...call: Call) => Work<Outcome>;

export function longCalls(module: unknown, create: Create, compiled: WebAssembly.Module): LongCall {
  let script: string | undefined;
  let idle: Worker | undefined;

  async function start(): Promise<Worker> {
    const source = `(${serve})(${create},${startModule},${make})`;
    script ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const worker = new Worker(script);
    await ask(worker, compiled);
    return worker;
  }

  async function inWorker(call: Call): Promise<Outcome> {
    const ready = idle;
    idle = undefined;
    // Some course pages forbid workers, and there a page that blocks is better than a refusal.
    const worker = ready ?? (await start().catch(() => undefined));
    if (!worker) return make(module, call);
    const packed = call.flatMap((input) => (input as { numbers?: Float64Array }).numbers?.buffer ?? []);
    const outcome = await ask<Outcome>(worker, call, packed as Transferable[]);
    (idle as Worker | undefined)?.terminate();
    idle = worker;
    setTimeout(() => {
      idle?.terminate();
      idle = undefined;
    }, IDLE_MS);
    return outcome;
  }

  return function* (isLong, ...call) {
    return isLong && (yield) ? yield* awaited(inWorker(call)) : make(module, call);
  };
}
