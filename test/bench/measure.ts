export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Takes turns, so that a machine that slows down does so for all. Gives each one's median. */
export async function alternate(rounds, ...contenders) {
  const times = contenders.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, contender] of contenders.entries()) times[index].push(await contender());
  }
  return times.map(median);
}

export function compare(name, ours, baseline) {
  const ms = (value) => `${value.toFixed(value < 10 ? 1 : 0)} ms`.padStart(10);
  report(name, `${ms(ours)}, baseline ${ms(baseline)}: ${(baseline / ours).toFixed(1)}x`);
}

export function report(name, value) {
  console.log(` ${name.padEnd(58)}${value.padStart(10)}`);
}
