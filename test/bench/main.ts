// `npm run bench`, or `npm run bench -- cold further` for some of them.
import os from 'node:os';
import { cold, further, large, memory } from './run.bench';

const BENCHMARKS = { cold, further, large, memory };

async function main(names) {
  console.log(`${os.availableParallelism()} cores, ${os.cpus()[0].model}, ${os.type()}, Node ${process.version}\n`);
  console.log(`${''.padEnd(58)}${'Lakelab'.padStart(10)}${'Baseline'.padStart(10)}`);
  for (const name of names.length > 0 ? names : Object.keys(BENCHMARKS)) await BENCHMARKS[name]();
}

main(process.argv.slice(2));
