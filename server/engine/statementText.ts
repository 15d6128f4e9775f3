import { optionsOf } from '../sql/options';
import { opening, tidied } from '../sql/tokens';
import type { SqlRun } from './run';
import { fileUri, WAREHOUSE_VARIABLE } from './warehouse';

/** What Flink is given for a statement. Its lines are those of the file. */
export function textForFlink(statement: string, { warehouse, runtime }: Pick<SqlRun, 'warehouse' | 'runtime'>): string {
  const sql = tidied(statement).replaceAll(WAREHOUSE_VARIABLE, () => fileUri(warehouse).replaceAll("'", "''"));
  // A project may have a core-site.xml among its resources.
  return runtime.project ? sql : withoutHadoopDefaults(sql);
}

/**
 * Paimon copies Hadoop's thousand default settings into every task of every job, which is a quarter of a small
 * statement's time. A catalog in a local folder never reads them.
 */
function withoutHadoopDefaults(sql: string): string {
  if (!opening(sql).startsWith('CREATE CATALOG ')) return sql;
  const options = optionsOf(sql);
  const isPlain = ({ key, value }: { key: string; value: string }) =>
    (key === 'type' && value === 'paimon') ||
    (key === 'metastore' && value === 'filesystem') ||
    (key === 'warehouse' && /^(file:)?\//.test(value));
  const end = options.at(-1)?.valueToken.end;
  if (!options.every(isPlain) || !options.some(({ key }) => key === 'type')) return sql;
  return `${sql.slice(0, end)}, 'hadoop-load-default-config' = 'false'${sql.slice(end)}`;
}
