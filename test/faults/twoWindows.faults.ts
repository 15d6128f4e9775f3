import { expect, onTestFinished, test } from 'vitest';
import { openLab } from '../support/lab';
import { CATALOG, ICEBERG } from '../support/scripts';
import { Ledger } from './support/ledger';
import { PAIMON_TABLE, selectedBelow } from './support/targets';

const WRITES_EACH = 12;

test.each([
  ['an append table', PAIMON_TABLE],
  [
    'a table with a key',
    `${CATALOG}CREATE TABLE IF NOT EXISTS t (batch INT, part INT, PRIMARY KEY (batch, part) NOT ENFORCED) WITH ('bucket' = '1', 'write-only' = 'true');`,
  ],
  ['an Iceberg table', `${ICEBERG}USE lake.db; CREATE TABLE IF NOT EXISTS t (batch INT, part INT);`],
])('two windows create %s and write to it at once, and each sees all the rows', async (_, table) => {
  const first = openLab();
  const windows = [first, openLab({ workspace: first.workspace })];
  onTestFinished(() => Promise.all(windows.map(({ lab }) => lab.dispose())));
  const ledger = new Ledger();
  const work = async ({ sql }) => {
    await sql(table);
    for (let count = 0; count < WRITES_EACH; count++) {
      const { batch, sql: insert } = ledger.nextWrite();
      await sql(...selectedBelow(table, insert));
      ledger.acknowledged.add(batch);
    }
  };
  await Promise.all(windows.map(work));
  for (const { rows } of windows) {
    const batches = (await rows(...selectedBelow(table, 'SELECT batch FROM t'))).flat();
    expect(batches).toHaveLength(4 * WRITES_EACH);
    ledger.verify(batches);
  }
});
