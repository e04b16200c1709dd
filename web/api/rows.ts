/** One row of `flat` as a plain list, with no −0. */
export function rowOf(flat: Float64Array, width: number, row: number): number[] {
  // Starting with a fraction keeps the numbers out of boxes, which Array.from would not, and so spares the collector.
  const cells = Array<number>(width).fill(0.5);
  for (let column = 0; column < width; column++) cells[column] = (flat[row * width + column] as number) + 0;
  return cells;
}
