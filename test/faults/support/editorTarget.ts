import { readdirSync } from 'node:fs';
import os from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, vi } from 'vitest';
import { openEditor } from '../../editor/support/editor';
import { run } from '../../support/cli';
import { writeFiles } from '../../support/folders';
import { isAlive } from '../../support/processes';
import type { Target } from './killing';
import { engineAmong, PAIMON_TABLE } from './targets';

const MOST_KILLS = 10;

/** The extension host of a real editor. A write is acknowledged once the results panel has ticked it. */
export async function editor(): Promise<Target> {
  const read = `${PAIMON_TABLE}SELECT 'batches', LISTAGG(CAST(batch AS STRING)) FROM t;\n`;
  // There from the start, since the editor's list of files lags behind the disk.
  const names = Array.from({ length: MOST_KILLS }, (_, index) => `write-${index}.sql`);
  const files = { 'read.sql': read, ...Object.fromEntries(names.map((name) => [name, ''])) };
  const { workspace, page, results, rows, open, command, close } = await openEditor(files);
  // A window that is restoring its views takes the focus, and that closes the palette.
  const runFile = (name) =>
    vi.waitFor(
      async () => {
        page.setDefaultTimeout(10_000);
        await open(name);
        await command('Lakelab: Run Embedded Flink');
      },
      { timeout: 120_000 },
    );
  const ticked = () =>
    results.locator('.statements li:has(.codicon-pass)').evaluateAll((items) => items.map(({ title }) => title));
  return {
    // The others are the editor's and the browser's own.
    temporaryFiles: /lakelab|flink/,
    find: (processes) => engineAmong(processes)?.parent,
    async write(ledger, killed) {
      const writes = Array.from({ length: 100 }, () => ledger.nextWrite());
      const name = names.shift();
      writeFiles(workspace, { [name]: PAIMON_TABLE + writes.map(({ sql }) => sql).join('') });
      await runFile(name);
      for (; !killed.aborted; await sleep(100)) {
        // The panel may be gone, with its extension host.
        const titles = await ticked().catch(() => []);
        for (const { batch, sql } of writes)
          if (titles.some((title) => sql.startsWith(title))) ledger.acknowledged.add(batch);
      }
    },
    async read() {
      page.setDefaultTimeout(60_000);
      await page.reload();
      await page.locator('.activitybar').getByLabel('Lakelab').first().waitFor();
      await runFile('read.sql');
      await expect.poll(async () => (await rows())[0]?.[0], { timeout: 240_000 }).toBe('batches');
      return (await rows())[0][1].split(',');
    },
    // This kills the editor together with its JVMs, as a power cut would, which leaves their folders to the next run.
    async close() {
      const owners = readdirSync(os.tmpdir()).flatMap((name) => /^lakelab-(\d+)-/.exec(name)?.[1] ?? []);
      await close();
      // A process that has been killed counts as alive until it is reaped.
      await expect.poll(() => owners.map(Number).filter(isAlive)).toEqual([]);
      expect(await run(workspace, ['read.sql'])).toMatchObject({ exitCode: 0 });
    },
  };
}
