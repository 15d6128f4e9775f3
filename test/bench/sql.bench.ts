import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { newFolder } from '../support/folders';
import { startLanguageServer } from '../support/languageServer';
import { CATALOG } from '../support/scripts';
import { median, report, timed } from './measure';

const EDITS = 40;

/** Twenty lines. */
const section = (n) => `CREATE TABLE orders_${n} (
  id BIGINT,
  amount DECIMAL(10, 2),
  status STRING,
  PRIMARY KEY (id) NOT ENFORCED
) WITH (
  'bucket' = '2'
);

INSERT INTO orders_${n}
VALUES (1, 9.90, 'new'), (2, 5.00, 'paid');

SELECT
  a.status,
  SUM(b.amount) AS total
FROM orders_${n} a
JOIN orders_${Math.max(0, n - 1)} b ON a.id = b.id
WHERE a.amount > 1
GROUP BY a.status;

`;

test.each([2000, 20_000])('script %i', async (lines) => {
  const text = `${CATALOG}${Array.from({ length: lines / 20 }, (_, n) => section(n)).join('')}SELECT nope;\n`;
  const [server, uri] = [await startLanguageServer(), pathToFileURL(path.join(newFolder(), 'a.sql')).href];
  const first = await timed(async () => {
    await server.open(uri, text, 'flinksql');
    await expect.poll(() => server.latest.get(uri), { interval: 20, timeout: 300_000 }).toHaveLength(1);
  });
  report(`From opening ${lines} lines to Flink's errors, JVM start included`, `${first.toFixed(0)} ms`);
  // The line of a section's SUM, and that of a column of its table.
  const place = (edit, offset) => ({ line: 2 + 20 * ((edit * 37) % (lines / 20)) + offset, character: 2 });
  const works = {
    'An edit of a query to its diagnostics': (edit) => server.type(uri, place(edit, 14), ' '),
    'An edit of a table to its diagnostics': (edit) => server.type(uri, place(edit, 2), ' '),
    Completion: (edit) =>
      server.connection.sendRequest('textDocument/completion', { textDocument: { uri }, position: place(edit, 13) }),
  };
  for (const [name, work] of Object.entries(works)) {
    const times = [];
    for (let edit = 0; edit < EDITS; edit++) times.push(await timed(() => work(edit)));
    report(`${name}, ${lines} lines`, `${median(times).toFixed(0)} ms`);
  }
  await server.stop();
});
