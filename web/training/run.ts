// One task's sentences, settings and training so far.
import type { Trainer, TrainingSetup } from "../api/index.ts";
import type { Host } from "../state/host.ts";
import { readStored, writeStored } from "../state/storage.ts";
import { TRAINING } from "../wording/training.ts";
import { messageOf } from "../wording/worded-error.ts";
import type tasks from "./tasks.json";

export type Task = (typeof tasks)[number];
export type Setup = Required<Omit<TrainingSetup, "heads">>;

const SLICE_MS = 8;
/** A task's steps take far less, and would be over before anyone saw them. */
const RUN_MS = 3500;

export class Run {
  readonly task: Task;
  setup: Setup;
  trainer: Trainer;
  /** The run before this one on the same sentences. */
  earlier?: { setup: Setup; losses: readonly number[] };
  /** The sentences as typed, which may not be usable. */
  typed: string;
  isSaved = true;
  textProblem?: string;
  settingProblem?: string;

  readonly #host: Host;
  readonly #key: string;
  #frame = 0;

  constructor(host: Host, task: Task) {
    this.#host = host;
    this.task = task;
    this.#key = `sentences:${task.id}`;
    this.setup = { causal: true, attention: "learned", ...task.setup } as Setup;
    this.trainer = host.core.trainer(this.setup);
    this.typed = (host.isReadOnly ? undefined : readStored<string>(this.#key)) ?? task.setup.text;
    this.useTyped();
  }

  get isRunning(): boolean {
    return this.#frame > 0;
  }

  type(text: string): void {
    this.typed = text;
    this.isSaved = writeStored(this.#key, text === this.task.setup.text ? undefined : text);
    this.#host.refresh();
  }

  useTyped(): void {
    this.textProblem = this.#attempt(() => this.typed === this.setup.text || this.#restart({ text: this.typed }));
  }

  /** Starts again from the seed. With no changes, that is a reset. */
  change(changes: Partial<Setup>): void {
    this.settingProblem = this.#attempt(() => this.#restart(changes));
  }

  /** Unlike the other settings, this one can change in the middle of a run. */
  setRate(learningRate: number): void {
    this.settingProblem = this.#attempt(() => {
      this.trainer.learningRate = learningRate;
      this.setup = { ...this.setup, learningRate };
    });
  }

  step(): void {
    this.trainer.train();
    this.pause();
  }

  /** Trains, a slice in each frame, up to the next multiple of the task's steps. */
  start(): void {
    const { trainer, task } = this;
    const first = trainer.steps;
    const goal = first - (first % task.steps) + task.steps;
    const began = performance.now();
    const slice = () => {
      const due = Math.min(goal, first + Math.ceil(((performance.now() - began + 1) * task.steps) / RUN_MS));
      trainer.trainFor(SLICE_MS, due - trainer.steps);
      this.#frame = trainer.steps < goal && !trainer.divergence ? requestAnimationFrame(slice) : 0;
      this.#host.refresh();
    };
    slice();
  }

  pause(): void {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#host.refresh();
  }

  #restart(changes: Partial<Setup>): void {
    const { setup, trainer } = this;
    // The rate that suits one optimiser is far from the other's.
    const rate = changes.optimiser && {
      learningRate: changes.optimiser === this.task.setup.optimiser ? this.task.setup.learningRate : undefined,
    };
    const next = { ...setup, ...changes, ...rate };
    this.trainer = this.#host.core.trainer(next);
    this.setup = { ...next, learningRate: this.trainer.learningRate };
    if (changes.text) this.earlier = undefined;
    else if (trainer.steps) this.earlier = { setup, losses: trainer.losses };
    this.pause();
  }

  /** Returns why the action failed, if it did. */
  #attempt(action: () => unknown): string | undefined {
    this.#host.refresh();
    try {
      return void action();
    } catch (error) {
      return TRAINING.unchanged(messageOf(error));
    }
  }
}
