import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { COURSE_LINK, readLesson } from '../../server/labs/lessons';
import { shipped } from '../../server/labs/shipped';
import { parseCells, printCells } from '../../server/sql/cells';
import { lakelab } from '../support/cli';
import { newFolder } from '../support/folders';
import { sharedLab } from '../support/lab';
import { CLAIMS } from '../support/lessonClaims';
import { IS_FULL_RUN, ON_STACK, sampleOf, STACKS } from '../support/matrix';

const LESSONS = [...shipped('lessons').keys()];
/** One that starts services or programs is run by a test file of its own. */
const RUN_HERE = LESSONS.filter(
  (name) => !/^-- lakelab: (service|main)\b/m.test(readFileSync(shipped('lessons').get(name), 'utf8')),
);
const TOURS = ['write', 'commit', 'read', 'compaction', 'expiry', 'checkpoint-commit', 'streaming-read', 'sql-to-job'];

const valuesOf = (text, wanted) => parseCells(text).cells.flatMap(({ kind, value }) => (kind === wanted ? value : []));
const linksOf = (prose) => Array.from(prose.matchAll(COURSE_LINK), ([, , kind, name]) => `${kind}:${name}`);

/** What each query gave and each expected error said, from the engine's events or the command line's. */
function outcomesOf(events) {
  const statements = [];
  for (const event of events) {
    const last = statements.at(-1);
    if (event.type === 'statement') statements.push({ sql: event.sql, changes: [] });
    else if (event.type === 'rows') last.changes.push(...event.rows);
    else if (event.type === 'row') last.changes.push([event.kind, ...event.values]);
    else if (event.type === 'expectedError') last.error = event.error.message;
    else if (event.type === 'expected-error') last.error = event.message;
  }
  const joined = (cells) => cells.map((cell) => cell ?? 'NULL').join(', ');
  return statements.flatMap(({ sql, changes, error }) => {
    if (error) return { error };
    if (!/^(SELECT|EXPLAIN|CALL sys\.expire_snapshots)\b/.test(sql)) return [];
    return { rows: changes.map(([, ...cells]) => joined(cells)), changes: changes.map(joined) };
  });
}

function checkClaims(name, stack, events) {
  const outcomes = outcomesOf(events);
  expect(outcomes).toMatchObject(CLAIMS[name].outcomes(stack));
  CLAIMS[name].also?.(outcomes, events);
}

describe('the text', () => {
  test('every lesson has claims to check', () => {
    expect(Object.keys(CLAIMS)).toEqual(expect.arrayContaining(RUN_HERE));
  });

  test.each(LESSONS)('%s is whole in both languages', async (name) => {
    const [english, chinese] = [await readLesson(name, 'en'), await readLesson(name, 'zh-cn')];
    const [prose, translated] = [valuesOf(english.text, 'prose'), valuesOf(chinese.text, 'prose')];
    const pieces = readFileSync(shipped('lessons').get(name).replace(/sql$/, 'zh-cn.md'), 'utf8').split(/^---$/m);
    expect(pieces).toHaveLength(prose.length);
    for (const piece of pieces) expect(piece).toMatch(/\p{Script=Han}/u);
    expect(valuesOf(chinese.text, 'code')).toEqual(valuesOf(english.text, 'code'));
    expect(valuesOf(english.text, 'code').join('\n')).not.toMatch(/--(?! lakelab: )/);

    for (const { title, summary, text } of [english, chinese]) {
      expect(title).not.toBe(name);
      expect(summary).toMatch(/^[^#]{10,}[.。]$/);
      const hiddenAnswer = /[?？][^]*<details><summary>(Answer|答案)<\/summary>\n\n[^]+\n\n<\/details>\n\n.+/;
      expect(parseCells(text).cells.at(-1).value).toMatch(hiddenAnswer);
    }

    const known = [...LESSONS.map((lesson) => `lesson:${lesson}`), ...TOURS.map((tour) => `tour:${tour}`)];
    const links = prose.flatMap(linksOf);
    expect(known).toEqual(expect.arrayContaining(links));
    expect(links).toContainEqual(expect.stringMatching(/^tour:/));
    expect(links.at(-1)).toBe(`lesson:${LESSONS[(LESSONS.indexOf(name) + 1) % LESSONS.length]}`);
    expect(translated.map(linksOf)).toEqual(prose.map(linksOf));
  });
});

describe.each(STACKS)(ON_STACK, (stack) => {
  const { sql } = sharedLab({ stack });

  // The four errors start five JVMs.
  test.each(RUN_HERE.filter((name) => IS_FULL_RUN || name !== 'four-errors'))('%s gives what it says', async (name) => {
    const { text } = await readLesson(name, 'en');
    const place = { session: name, warehouse: newFolder() };
    const { events, jobs } = await sql(text, { ...place, span: undefined });
    checkClaims(name, stack, events);
    await expect.poll(() => jobs.map(({ state }) => state)).toEqual(jobs.map(() => 'FINISHED'));

    const [more, outcomes] = CLAIMS[name].afterwards ?? [];
    if (more) expect(outcomesOf((await sql(more, place)).events)).toMatchObject(outcomes);
    if (!IS_FULL_RUN) return;

    // As a notebook does it: cell by cell, over whatever the first time has left.
    const again = [];
    for (const span of printCells(parseCells(text)).spans) again.push(...(await sql(text, { ...place, span })).events);
    checkClaims(name, stack, again);
  });
});

describe('lakelab lab', () => {
  const lab = async (args, env = {}) => {
    const { exitCode, stdout, stderr } = await lakelab(newFolder(), ['lab', ...args], { env });
    expect(exitCode, `${stdout}\n${stderr}`).toBe(0);
    return stdout;
  };

  test('lists the lessons in order', async () => {
    const listed = JSON.parse(await lab(['--list', '--json']));
    expect(listed.map(({ name }) => name)).toEqual(LESSONS);
    expect(listed[0]).toMatchObject({ title: 'Your first table', summary: expect.stringMatching(/^Create a Paimon/) });
  });

  test.each(sampleOf(RUN_HERE, 'expiry'))('runs %s', async (name) => {
    const lines = (await lab([name, '--json'])).split('\n');
    const events = lines.map((line) => JSON.parse(line));
    checkClaims(name, STACKS[0], events);
  });

  test('ends with the error of a streaming job that fails while the lesson waits', async () => {
    const lesson = `SET 'execution.runtime-mode' = 'streaming';
      CREATE TABLE words (word STRING) WITH ('connector' = 'datagen', 'rows-per-second' = '1', 'fields.word.length' = '40');
      CREATE TABLE numbers (n INT) WITH ('connector' = 'blackhole');
      INSERT INTO numbers SELECT CAST(word AS INT) FROM words;
      -- lakelab: wait 250 s
      SELECT word = '' FROM words;`;
    const { exitCode, stdout } = await lakelab(newFolder({ 'mine.sql': lesson }), ['lab', 'mine.sql', '--json']);
    expect(JSON.parse(stdout.split('\n').at(-1))).toMatchObject({
      type: 'error',
      line: 4,
      message: expect.stringContaining('For input string'),
    });
    expect(exitCode).toBe(1);
  });

  test('prints the prose between the results, in the language of the terminal', async () => {
    const printed = await lab(['first-table'], { LAKELAB_LANG: 'zh-cn' });
    expect(printed).toMatch(/^# 第一张表[^]+订单 1 变成了[^]+\| +PAID[^]+## 想一想[^]+\(lakelab lab four-errors\)/);
  });
});
