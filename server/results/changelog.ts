import type { Row } from '../engine/protocol';
import { type Limits, weightOf } from './limits';

/** Rows as they came. Past its limits it keeps the first or the newest, and always at least one. */
export class Changelog {
  readonly rows: Row[] = [];
  weight = 0;
  isPartial = false;

  constructor(
    private readonly keeps: 'first' | 'newest',
    private readonly limits: Limits,
  ) {}

  add(rows: Row[]): void {
    if (this.isPartial && this.keeps === 'first') return;
    for (const row of rows) {
      this.rows.push(row);
      this.weight += weightOf(row);
    }
    let kept = this.rows.length;
    for (; kept > 1 && (kept > this.limits.rows || this.weight > this.limits.characters); kept--) {
      this.weight -= weightOf(this.rows[this.keeps === 'first' ? kept - 1 : this.rows.length - kept] as Row);
      this.isPartial = true;
    }
    this.rows.splice(this.keeps === 'first' ? kept : 0, this.rows.length - kept);
  }
}
