// A row does not know its columns. The code around it does, so its type is looked for there.

import type { DataField } from '../../tables/dataTypes';
import type { Frame } from '../jdwp/threads';
import { asObject, type JavaObject, type Value } from '../jdwp/values';
import { valuesIn } from './collections';
import { type Cell, type Row, unlessWrongType } from './rows';
import { readDataFields } from './sqlTypes';

/** What a row is, going by the names that lead to it. Types are told apart in the same way. */
export type Role = 'partition' | 'key' | 'row' | 'unknown';

export interface Column extends Cell {
  name?: string;
}

interface Candidate {
  role: Role;
  fields: DataField[];
}

type Named = [name: string, value: Value | undefined];

const FRAMES_SEARCHED = 30;
const FIELDS_DEEP = 3;
const OBJECTS_A_STEP = 150;
const ROW_TYPE = /^org\.apache\.(paimon\.types|flink\.table\.types\.logical)\.RowType$/;
const MAY_LEAD_TO_ONE =
  /^org\.apache\.(paimon\.(?!shade\.|data\.(?!serializer)|memory\.|fs\.|options\.)|flink\.table\.(runtime|types))/;

export function roleOf(name: string, outer: Role = 'unknown'): Role {
  if (/^(min|max)Values$/.test(name)) return outer;
  if (/partition/i.test(name)) return 'partition';
  if (/key/i.test(name)) return 'key';
  return /value|row|record|data|element/i.test(name) ? 'row' : outer;
}

/** The row types in reach of one frame, nearest first. It looks no further than it has to. */
export class RowTypes {
  private readonly found: Promise<IteratorResult<Candidate[], unknown>>[] = [];
  private readonly search: AsyncIterator<Candidate[]>;
  private readonly seen = new Set<bigint>();

  constructor(frame: Frame) {
    this.search = this.searchFrom(frame);
  }

  /** With names if the nearest types that fit the row agree on them. Undefined if it cannot be read without a type. */
  async columnsOf(row: Row, role: Role): Promise<Column[] | undefined> {
    for (let step = 0; row.arity > 0; step++) {
      const next = await (this.found[step] ??= this.search.next());
      if (next.done) break;
      const suitable = next.value.filter(
        (each) => each.fields.length === row.arity && (role === 'unknown' || each.role === role),
      );
      const distinct = [...new Map(suitable.map(({ fields }) => [JSON.stringify(fields), fields])).values()];
      const [first, ...others] = (await Promise.all(distinct.map((fields) => read(row, fields)))).filter(
        (each) => !!each,
      );
      if (!first) continue;
      if (others.length === 0) return first;
      const typesOf = (columns: Column[]) => JSON.stringify(columns.map(({ type }) => type));
      if (others.every((other) => typesOf(other) === typesOf(first)))
        return first.map(({ datum, type }) => ({ datum, type }));
      break;
    }
    return read(row);
  }

  private async *searchFrom({ thread, depth }: Frame): AsyncGenerator<Candidate[]> {
    for (const frame of (await thread.frames()).slice(depth, depth + FRAMES_SEARCHED)) {
      const [locals, self] = await Promise.all([frame.locals(), frame.thisObject()]);
      let reached: Named[] = [...locals, ['this', self]];
      for (let deep = 0; deep <= FIELDS_DEEP && reached.length > 0; deep++) {
        const looks = await Promise.all(reached.map(([name, value]) => this.lookAt(name, asObject(value))));
        yield looks.flatMap(({ candidates = [] }) => candidates);
        reached = looks
          .flatMap(({ further = [] }) => further)
          .filter(([, value]) => asObject(value))
          .slice(0, OBJECTS_A_STEP);
      }
    }
  }

  private async lookAt(name: string, object?: JavaObject): Promise<{ candidates?: Candidate[]; further?: Named[] }> {
    if (!object || object.isString || object.isArray || this.seen.has(object.id)) return {};
    const type = (await object.type()).name;
    if (ROW_TYPE.test(type)) {
      const fields = await readDataFields((await object.fields()).fields);
      // The same columns go by both names.
      const plain = fields.map((field) => ({ ...field, name: field.name.replace(/^_KEY_/, '') }));
      return { candidates: [{ role: roleOf(name, 'row'), fields: fields.some(isSystemField) ? fields : plain }] };
    }
    if (this.seen.has(object.id)) return {};
    this.seen.add(object.id);
    if (type === 'org.apache.paimon.schema.TableSchema') return { candidates: await typesOfSchema(object) };
    return MAY_LEAD_TO_ONE.test(type) ? { further: Object.entries(await object.fields()) } : {};
  }
}

const isSystemField = ({ name }: DataField) => name === '_SEQUENCE_NUMBER';

async function typesOfSchema(schema: JavaObject): Promise<Candidate[]> {
  const { fields, partitionKeys, primaryKeys } = await schema.fields();
  const names = async (list: Value | undefined) =>
    Promise.all((await valuesIn(list)).map(async (each) => asObject(each)?.text()));
  const [all, partition, primary] = await Promise.all([
    readDataFields(fields),
    names(partitionKeys),
    names(primaryKeys),
  ]);
  const named = (wanted: (string | undefined)[]) =>
    wanted.flatMap((name) => all.filter((field) => field.name === name));
  return [
    { role: 'row', fields: all },
    { role: 'partition', fields: named(partition) },
    { role: 'key', fields: named(primary.filter((name) => !partition.includes(name))) },
  ];
}

function read(row: Row, fields?: DataField[]): Promise<Column[] | undefined> {
  const column = async (_: unknown, at: number) => ({
    name: fields?.[at]?.name,
    ...(await row.cell(at, fields?.[at]?.type)),
  });
  return Promise.all(Array.from({ length: row.arity }, column)).catch(unlessWrongType);
}
