import type { Row } from '../engine/protocol';
import { type Limits, weightOf } from './limits';

/** The table that a changelog adds up to. An updated row keeps its place. Past its limits the oldest rows go. */
export class LiveTable {
  weight = 0;
  isPartial = false;
  private readonly slots = new Map<number, Row | undefined>();
  /** The slots of equal rows. It is built at the first retraction, so a stream of inserts never pays for it. */
  private index?: Map<string, Set<number>>;
  /** Emptied by the last change, a -U, and held for the +U that usually follows. */
  private vacated?: number;
  private lastSlot = 0;

  constructor(private readonly limits: Limits) {}

  get rows(): Row[] {
    return [...this.slots.values()].filter((row) => row !== undefined);
  }

  add(changes: Row[]): void {
    for (const change of changes) this.apply(change);
    for (const slot of this.slots.keys()) {
      const size = this.slots.size - Number(this.vacated !== undefined);
      if (size <= 1 || (size <= this.limits.rows && this.weight <= this.limits.characters)) break;
      if (slot === this.vacated) continue;
      this.empty(slot);
      this.slots.delete(slot);
      this.isPartial = true;
    }
  }

  private apply(change: Row): void {
    const [kind] = change;
    const { vacated } = this;
    this.vacated = undefined;
    if (kind === '+U' && vacated !== undefined) return this.fill(vacated, change);
    if (vacated !== undefined) this.slots.delete(vacated);
    if (kind === '+I' || kind === '+U') return this.fill(++this.lastSlot, change);

    // There is none if the stream began after the row was written, or the row has gone to make room.
    const [slot] = this.indexed().get(keyOf(change)) ?? [];
    if (slot === undefined) return;
    this.empty(slot);
    if (kind === '-U') this.vacated = slot;
    else this.slots.delete(slot);
  }

  private fill(slot: number, row: Row): void {
    this.slots.set(slot, row);
    this.weight += weightOf(row);
    if (this.index) addTo(this.index, row, slot);
  }

  private empty(slot: number): void {
    const row = this.slots.get(slot) as Row;
    this.slots.set(slot, undefined);
    this.weight -= weightOf(row);
    if (!this.index) return;
    const key = keyOf(row);
    const equals = this.index.get(key);
    if (equals?.delete(slot) && equals.size === 0) this.index.delete(key);
  }

  private indexed(): Map<string, Set<number>> {
    if (this.index) return this.index;
    this.index = new Map();
    for (const [slot, row] of this.slots) if (row) addTo(this.index, row, slot);
    return this.index;
  }
}

function keyOf(row: Row): string {
  return JSON.stringify(row.slice(1));
}

function addTo(index: Map<string, Set<number>>, row: Row, slot: number): void {
  const key = keyOf(row);
  index.set(key, (index.get(key) ?? new Set<number>()).add(slot));
}
