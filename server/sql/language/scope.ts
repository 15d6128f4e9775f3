import path from 'node:path';
import { Settings } from '../../engine/settings';
import { ownWarehouse } from '../../engine/warehouse';
import type { DataType } from '../../tables/dataTypes';
import { namesIn } from '../../tables/disk';
import { formatOf, openTable } from '../../tables/open';
import { warehousesIn } from '../../tables/warehouses';
import { quotedName } from '../tokens';
import { type Analysis, type Column, type Name, nameAt } from './analysis';

export interface Catalog {
  name: string;
  type: string;
  /** Its tables are in this local folder, or else in memory. Without either, it may hold anything. */
  isKnown: boolean;
  warehouse?: string;
  defaultDatabase: string;
}

export interface KnownTable {
  catalog: Catalog;
  database: string;
  name: string;
  columns: Column[];
  options: Partial<Record<string, string>>;
  timeColumns: string[];
  /** Its 'connector', or the type of its catalog. */
  connector: string;
  /** Set for one that was found on disk: SQL that declares it, unless it has a type that cannot be written. */
  stored?: { definition?: string };
}

const DEFAULT_CATALOG: Catalog = {
  name: 'default_catalog',
  type: 'generic_in_memory',
  isKnown: true,
  defaultDatabase: 'default_database',
};

export const optionValues = ({ options }: Analysis) =>
  Object.fromEntries(options.map(({ key, value }) => [key, value])) as KnownTable['options'];

/** What the statements so far have set up, and what their warehouses hold. It moves on one statement at a time. */
export class Scope {
  settings = new Settings();
  readonly catalogs = new Map([[DEFAULT_CATALOG.name, DEFAULT_CATALOG]]);
  catalog = DEFAULT_CATALOG;
  database = DEFAULT_CATALOG.defaultDatabase;
  /** Undefined for one that is known to be absent. */
  private readonly tables = new Map<string, KnownTable | undefined>();

  constructor(private readonly workspace: string) {}

  advance(sql: string, analysis: Analysis): void {
    const { head, subject, tokens, options } = analysis;
    if (subject?.kind === 'CATALOG' && subject.verb === 'CREATE')
      this.addCatalog(subject.name.parts.join('.'), sql, analysis);
    else if (subject && /TABLE|VIEW/.test(subject.kind)) this.changeTable(subject, analysis);
    else if (head.startsWith('USE CATALOG ')) this.use([nameAt(tokens, 2)?.parts[0] ?? '']);
    else if (/^USE (?!MODULES )/.test(head))
      this.use([this.catalog.name, ...(nameAt(tokens, 1)?.parts ?? [])].slice(-2));
    else if (head.startsWith('SET ')) {
      const [, key = '', value = ''] = /^SET\s+([\w.-]+)\s*=\s*(\S+)/i.exec(sql) ?? [];
      this.settings = this.settings.with(options[0]?.key ?? key, options[0]?.value ?? value);
    } else if (head.startsWith('RESET')) this.settings = this.settings.without(tokens[1]?.text.slice(1, -1));
  }

  /** With the current catalog and database for the parts that are left out. */
  placeOf({ parts }: Pick<Name, 'parts'>): { catalog: Catalog; database: string; name: string } {
    const [name = '', database = this.database, catalog] = parts.toReversed();
    return { catalog: catalog === undefined ? this.catalog : this.catalogNamed(catalog), database, name };
  }

  find(name: Pick<Name, 'parts'>): KnownTable | undefined {
    const place = this.placeOf(name);
    const key = keyOf(place);
    if (!this.tables.has(key)) this.tables.set(key, storedTable(place));
    return this.tables.get(key);
  }

  databasesOf(catalog: Catalog): string[] {
    const stored = catalog.warehouse ? namesIn(catalog.warehouse).map((name) => name.replace(/\.db$/, '')) : [];
    const declared = [...this.tables.values()].flatMap((table) =>
      table?.catalog.name === catalog.name ? table.database : [],
    );
    return [...new Set([catalog.defaultDatabase, ...stored, ...declared])].filter((name) => !name.startsWith('.'));
  }

  tablesOf(catalog: Catalog, database: string): string[] {
    const stored = catalog.warehouse ? namesIn(databaseFolder(catalog, database)) : [];
    const declared = [...this.tables.values()].flatMap((table) =>
      table?.catalog.name === catalog.name && table.database === database ? table.name : [],
    );
    const isDropped = (name: string) => this.tables.has(keyOf({ catalog, database, name })) && !declared.includes(name);
    return [...new Set([...declared, ...stored])].filter((name) => !name.startsWith('.') && !isDropped(name));
  }

  private catalogNamed(name: string): Catalog {
    return this.catalogs.get(name) ?? { ...DEFAULT_CATALOG, name };
  }

  private use([catalog = '', database]: string[]): void {
    this.catalog = this.catalogNamed(catalog);
    this.database = database ?? this.catalog.defaultDatabase;
  }

  private addCatalog(name: string, sql: string, analysis: Analysis): void {
    const {
      type = '',
      metastore = 'filesystem',
      'catalog-type': kind,
      'default-database': chosen,
    } = optionValues(analysis);
    const [folder] = warehousesIn(sql, this.workspace, ownWarehouse(this.workspace));
    const warehouse = (type === 'paimon' && metastore === 'filesystem') || kind === 'hadoop' ? folder : undefined;
    const defaultDatabase = chosen ?? (type === 'fluss' ? 'fluss' : 'default');
    this.catalogs.set(name, {
      name,
      type,
      warehouse,
      isKnown: warehouse !== undefined || type === DEFAULT_CATALOG.type,
      defaultDatabase,
    });
  }

  private changeTable(
    { verb, kind, name, isTemporary, ifNotExists }: NonNullable<Analysis['subject']>,
    analysis: Analysis,
  ): void {
    const [place, old, options] = [this.placeOf(name), this.find(name), optionValues(analysis)];
    const { columns, timeColumns } = analysis;
    if (verb === 'DROP') this.tables.set(keyOf(place), undefined);
    else if (verb === 'ALTER')
      this.tables.set(
        keyOf(place),
        old && { ...old, columns: [...old.columns, ...columns], options: { ...old.options, ...options } },
      );
    else if (!old || !ifNotExists) {
      const connector = options.connector ?? (isTemporary || kind === 'VIEW' ? '' : place.catalog.type);
      this.tables.set(keyOf(place), { ...place, columns, timeColumns, options, connector });
    }
  }
}

type Place = ReturnType<Scope['placeOf']>;

const keyOf = ({ catalog, database, name }: Place) => JSON.stringify([catalog.name, database, name]);

function databaseFolder({ warehouse = '', type }: Catalog, database: string): string {
  return path.join(warehouse, path.basename(type === 'paimon' ? `${database}.db` : database));
}

function storedTable(place: Place): KnownTable | undefined {
  const { catalog, database, name } = place;
  const folder = catalog.warehouse && path.join(databaseFolder(catalog, database), path.basename(name));
  if (!folder || !formatOf(folder)) return undefined;
  const { fields = [], options = {}, partitionKeys = [] } = openTable({ folder }, Infinity).schema ?? {};
  const columns = fields.map((field) => ({ name: field.name, type: flinkType(field.type) }));
  const partitions = partitionKeys
    .filter((key) => fields.some((field) => field.name === key))
    .map(quotedName)
    .join(', ');
  const declared = columns.map((column) => `${quotedName(column.name)} ${column.type}`).join(', ');
  const definition = `CREATE TABLE ${[catalog.name, database, name].map(quotedName).join('.')} (${declared})${partitions && ` PARTITIONED BY (${partitions})`}`;
  const isWritable = columns.length > 0 && !columns.some(({ type }) => type.includes('?'));
  return {
    ...place,
    columns,
    options,
    timeColumns: [],
    connector: catalog.type,
    stored: { definition: isWritable ? definition : undefined },
  };
}

function flinkType(type: DataType): string {
  if ('precision' in type)
    return `${type.root}(${[type.precision, ...('scale' in type ? [type.scale] : [])].join(', ')})`;
  if (type.root === 'ARRAY') return `ARRAY<${flinkType(type.element)}>`;
  if (type.root === 'MAP') return `MAP<${flinkType(type.key)}, ${flinkType(type.value)}>`;
  if (type.root === 'ROW')
    return `ROW<${type.fields.map((field) => `${quotedName(field.name)} ${flinkType(field.type)}`).join(', ')}>`;
  return type.root === 'OTHER' ? '?' : type.root;
}
