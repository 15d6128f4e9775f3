import { filesOfLesson } from '../../server/labs/lessonFiles';

/** The files of the lesson csv-table-api, by their paths. */
export const CSV_LESSON = Object.fromEntries(await filesOfLesson('csv-table-api'));

export const programOn = (flink) => `flink-${flink}/src/main/java/ReadCsv.java`;

export const SCHEMAS = {
  '1.10': 'root\n |-- id: INT\n |-- name: STRING\n\n',
  '2.2': '(\n  `id` INT,\n  `name` STRING\n)\n',
};

/** With the line ends of Unix. */
export const printedIn = (events) =>
  events
    .flatMap(({ type, text }) => (type === 'output' ? text : []))
    .join('')
    .replaceAll('\r\n', '\n');
