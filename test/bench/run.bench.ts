import { execa } from 'execa';
import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'vitest';
import { CLI } from '../support/cli';
import { newFolder } from '../support/folders';
import { openLab } from '../support/lab';
import { ARTICLE } from '../support/scripts';
import { alternate, compare, median, report, timed } from './measure';
import { PLAIN_SOURCE, plainFlink, scriptFile } from './plainFlink';

const FURTHER = 25;
const LARGE_WRITE = `CREATE TEMPORARY TABLE source (id BIGINT, v STRING) WITH ('connector' = 'datagen', 'number-of-rows' = '10000000', 'rows-per-second' = '1000000000', 'fields.v.length' = '20');
INSERT INTO t SELECT * FROM source;
`;

const lakelab = (...args) => execa(process.execPath, [CLI, ...args], { cwd: newFolder() });
const ours = (script) => lakelab('run', '--json', script);
const statementTimes = ({ stdout }) => Array.from(stdout.matchAll(/"elapsedMs":(\d+)/g), ([, ms]) => Number(ms));

test('cold', async () => {
  const plain = await plainFlink();
  await lakelab('warm', PLAIN_SOURCE);
  const [sql, main, baseline] = await alternate(
    5,
    () => timed(() => ours(scriptFile(ARTICLE))),
    () => timed(() => lakelab('run', PLAIN_SOURCE, scriptFile(ARTICLE))),
    () => timed(() => plain(scriptFile(ARTICLE))),
  );
  compare('Five statements, process start to exit', sql, baseline);
  compare('The same as a Java main', main, baseline);
});

test('further', async () => {
  const pairs = Array.from({ length: FURTHER }, (_, n) => `INSERT INTO t VALUES (${n}, 'v${n}');\nSELECT * FROM t;\n`);
  await lakelab('warm');
  const contenders = [ours, await plainFlink()];
  const runs = contenders.map(() => []);
  for (let round = 0; round < 3; round++) {
    for (const [index, run] of contenders.entries()) {
      runs[index].push(...statementTimes(await run(scriptFile(ARTICLE + pairs.join('')))).slice(-2 * FURTHER));
    }
  }
  for (const [parity, name] of ['INSERT', 'SELECT'].entries()) {
    const [lakelabMs, plainMs] = runs.map((times) => median(times.filter((_, index) => index % 2 === parity)));
    compare(`Each further ${name}`, lakelabMs, plainMs);
  }
});

test('large', async () => {
  await lakelab('warm');
  const write = (run) => async () => statementTimes(await run(scriptFile(ARTICLE + LARGE_WRITE))).at(-1);
  compare(
    'Write 10 million rows to a primary-key table',
    ...(await alternate(3, write(ours), write(await plainFlink()))),
  );
});

test('memory', async () => {
  const { lab, sql, prepare } = openLab();
  const resident = async () => {
    await sleep(6000);
    const { stdout } = await execa('ps', ['-o', 'rss=', '-p', String(lab.engines.all[0].jvm.pid)]);
    return `${Math.round(Number(stdout) / 1024)} MB`;
  };
  await prepare();
  await sql(ARTICLE);
  report('An idle engine, resident', await resident());
  await sql(LARGE_WRITE.replace('10000000', '3000000'));
  report('The same after writing 3 million rows', await resident());
  await lab.dispose();
});
