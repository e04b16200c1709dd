import { html } from "lit";
import type { Diagnosis } from "../api/index.ts";
import type { Work } from "../api/pacing.ts";
import { inputsAsCode } from "../export/index.ts";
import type { Lab } from "../state/lab.ts";
import { Latest } from "../state/latest.ts";
import type { Offers } from "../views/offer.ts";
import { button, field, matrixText, menu, problem } from "../views/widgets.ts";
import { EXPORT_LABELS } from "../wording/exports.ts";
import { PRACTICE, PRACTICE_DIALOG } from "../wording/practice.ts";
import { inHead, shortName } from "../wording/steps.ts";
import { messageOf } from "../wording/worded-error.ts";
import { diagnosisView } from "./diagnosis.ts";

/** Returns a view that keeps what was pasted into it. */
export function codeChecker(lab: Lab, offers: Offers): () => unknown {
  const { core, preferences } = lab.host;
  let stepId = "output" in stepOptions() ? "output" : (Object.keys(stepOptions()).at(-1) ?? "output");
  let text = "";
  let outcome: { diagnosis?: Diagnosis; error?: string } = {};

  function* diagnosed(): Work<Diagnosis> {
    const options = { transpose: preferences.orientation === "columns", header: false };
    const answer = { step: stepId, head: lab.cursor.head };
    const { values } = yield* core.tasks.parseMatrix(text, options);
    return yield* core.tasks.diagnose(lab.lesson, { ...answer, values });
  }

  const latest = new Latest(lab.host);
  const check = () =>
    latest.run(diagnosed(), (diagnosis, error) => (outcome = diagnosis ? { diagnosis } : { error: messageOf(error) }));

  function setText(typed: string): void {
    text = typed;
    lab.host.refresh();
  }

  function stepOptions(): Record<string, string> {
    const steps = lab.pages
      .flatMap((page) => lab.trace.find(page, lab.cursor.head) ?? [])
      .filter(({ operands }) => operands.length);
    const label = (id: string, head: number | null) =>
      shortName(id) + (head !== null && lab.trace.heads > 1 ? `, ${inHead(head)}` : "");
    return Object.fromEntries(steps.map(({ id, head }) => [id, label(id, head)]));
  }

  const inputs = (dialect: "numpy" | "pytorch") =>
    offers.view({
      label: PRACTICE_DIALOG.inputsAs(EXPORT_LABELS[dialect]),
      write: () => inputsAsCode(lab.lesson, lab.trace, dialect, preferences.orientation),
    });

  return () => html`<p>${PRACTICE_DIALOG.codeIntro}</p><div>${inputs("numpy")}${inputs("pytorch")}</div>
    ${menu(PRACTICE_DIALOG.codeStep, stepOptions(), stepId, (id) => (stepId = id))}
    ${field(PRACTICE_DIALOG.codeOutput, matrixText(text, setText))}
    ${button(PRACTICE.check, check, { kind: "primary" })}
    <div role="status">${outcome.diagnosis && diagnosisView(lab, outcome.diagnosis)}</div>${problem(outcome.error)}`;
}
