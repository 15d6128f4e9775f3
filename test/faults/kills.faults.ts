import { test } from 'vitest';
import { report } from '../bench/measure';
import { editor } from './support/editorTarget';
import { killRepeatedly, SEED } from './support/killing';
import { commandLine, engine, fluss, kafka, languageServer, trino } from './support/targets';

// 100 in all. Those that start quickly get most of them.
test.each([
  ['the engine', 20, engine, 1000],
  ['Kafka', 2, kafka, 2000],
  ['Fluss', 2, fluss, 2000],
  ['Trino', 2, trino, 2000],
  ['the editor', 2, editor, 2000],
  ['the command line', 2, commandLine, 2000],
  ['the language server', 70, languageServer, 1000],
])('killing %s %i times loses no commit and leaves nothing', async (name, times, target, longestMs) => {
  report(`Acknowledged commits, ${name}, seed ${SEED}`, `${await killRepeatedly(target, times, longestMs)}`);
});
