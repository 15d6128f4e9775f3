import { expect } from 'vitest';

/** Numbers the writes to a table `t (batch INT, part INT)`, and remembers those that were reported as done. */
export class Ledger {
  readonly acknowledged = new Set<number>();
  private written = 0;

  nextWrite(table = 't') {
    const batch = ++this.written;
    return { batch, sql: `INSERT INTO ${table} VALUES (${batch}, 1), (${batch}, 2);\n` };
  }

  /** `batches` has an entry for each row. Only a log such as Kafka may keep half of a write that was cut off. */
  verify(batches, { isAtomic = true } = {}) {
    const found = Map.groupBy(batches, Number);
    const judged = new Set([...this.acknowledged, ...(isAtomic ? found.keys() : [])]);
    const counts = [...judged].map((batch) => ({ batch, rows: found.get(batch)?.length ?? 0 }));
    expect(counts.filter(({ rows }) => rows !== 2)).toEqual([]);
  }
}
