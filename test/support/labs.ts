import { readLesson } from '../../server/labs/lessons';
import { lakelab } from './cli';

/** Runs a whole lesson. Gives the rows of each query, with commas between the cells, by the engine that ran it. */
export async function playLesson({ sql }, name) {
  const { events } = await sql((await readLesson(name, 'en')).text, { span: undefined });
  const statements = [];
  for (const event of events) {
    if (event.type === 'statement') statements.push(event);
    if (event.type === 'columns') statements.at(-1).rows = [];
    if (event.type === 'rows') statements.at(-1).rows.push(...event.rows.map(([, ...cells]) => cells.join()));
  }
  const of = (wanted) => statements.flatMap(({ engine, rows }) => (rows && engine === wanted ? [rows] : []));
  return { flink: of('flink'), trino: of('trino'), notices: events.flatMap(({ text }) => text ?? []) };
}

/** The rows in each data file that the explorer finds in a table of the warehouse. */
export async function rowsByFile(workspace, table) {
  const { stdout } = await lakelab(workspace, ['inspect', '--json', `.lakelab/warehouse/${table}`]);
  return JSON.parse(stdout).files.map(({ rows }) => Number(rows));
}

export const servingIn = (lab) => lab.services.all.flatMap(({ serving }) => serving ?? []);

export const KAFKA = '-- lakelab: service kafka\n';

export const topicTable = (name, options = '') => `CREATE TEMPORARY TABLE ${name} (n BIGINT) WITH (
  'connector' = 'kafka', 'topic' = 'numbers', 'properties.bootstrap.servers' = '\${kafka}', 'format' = 'json',
  'scan.startup.mode' = 'earliest-offset'${options});\n`;
