import { html, svg } from "lit";
import { WIDTH } from "./frame.ts";
import { shortened } from "./labels.ts";
import type { Scene } from "./scene.ts";

const LABEL = 20;
/** Few vectors share this height, and many outgrow it. */
const HEIGHT = 260;

/** Vectors too wide for arrows, as a bar per dimension. Vectors that look alike have a large dot product. */
export function profilesView({ vectors }: Scene, title: string): unknown {
  const peak = Math.max(...vectors.flatMap(({ values }) => values.filter(Number.isFinite).map(Math.abs)), 0) || 1;
  const lane = Math.max(48, Math.min(HEIGHT / vectors.length, 80));
  const reach = (lane - LABEL) / 2;
  const lanes = vectors.map(({ role, values, label, isFocus }, index) => {
    const middle = lane * index + LABEL + reach;
    const pitch = Math.min(WIDTH / values.length, 64);
    const bar = pitch > 4 ? pitch * 0.8 : pitch;
    const height = (value: number) => (Number.isFinite(value) ? ((-value / peak) * reach).toFixed(1) : 0);
    const bars = values.map(
      (value, index) => `M${(index * pitch).toFixed(2)} ${middle}v${height(value)}h${bar.toFixed(2)}V${middle}z`,
    );
    return svg`<g class="profile ${role} ${isFocus ? "focus" : ""}">
      <text class="label start" y=${lane * index + LABEL / 2}>${shortened(label, 36)}</text>
      <path class="axis" d="M0 ${middle}h${pitch * values.length}" /><path class="bars" d=${bars.join("")} /></g>`;
  });
  return html`<svg class="drawing" viewBox="0 0 ${WIDTH} ${lane * vectors.length}" role="img" aria-label=${title}>${lanes}</svg>`;
}
