import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { plainProse } from '../../server/cli/course';
import { readLesson } from '../../server/labs/lessons';
import { lakelab, run } from '../support/cli';
import { CSV_LESSON, printedIn, programOn, SCHEMAS } from '../support/csvLesson';
import { debugProcess } from '../support/debugClient';
import { newFolder, writeFiles } from '../support/folders';
import { jdkHome } from '../support/jdks';
import { sampleOf } from '../support/matrix';

const PRINTED = `${SCHEMAS['1.10']}1,wang\n2,san\n${SCHEMAS['2.2']}+I[1, wang]\n+I[2, san]\n`;
const JDKS = sampleOf([17, 25], 25);
const folder = newFolder(CSV_LESSON);
const squeezed = (code) => code.replace(/\s+/g, '');

test.each(JDKS)('on JDK %i the lesson gives its rows on both versions, and in SQL', async (jdk) => {
  const args = ['lab', 'csv-table-api', '--json', '--java-home', await jdkHome(jdk)];
  const { exitCode, stdout, stderr } = await lakelab(newFolder(), args);
  expect(exitCode, `${stdout}\n${stderr}`).toBe(0);
  const events = stdout.split('\n').map((line) => JSON.parse(line));
  expect(printedIn(events)).toBe(PRINTED);
  expect(events.flatMap(({ values }) => values?.join() ?? [])).toEqual(['1,wang', '2,san']);
});

test.each(['en', 'zh-cn'])('the Java that the lesson quotes in %s is that of its programs', async (language) => {
  const quotes = (await readLesson('csv-table-api', language)).text.match(/(?<=```java)[^`]+/g);
  expect(quotes).toHaveLength(2);
  expect(squeezed(CSV_LESSON[programOn('1.10')])).toContain(squeezed(quotes[0]));
  expect(squeezed(CSV_LESSON[programOn('2.2')])).toContain(squeezed(quotes[1]));
});

test('in a terminal, a link to a file is its path', () => {
  const prose = 'See [pom.xml](flink-2.2/pom.xml), [people.csv](people.csv) and [this](other.md).';
  expect(plainProse(prose)).toBe('See flink-2.2/pom.xml, people.csv and [this](other.md).');
});

test.each([
  ['-- lakelab: main demo.py', 'bad-directive'],
  ['-- lakelab: main Demo.java\nSELECT 1;', 'bad-directive'],
  ['-- lakelab: main Demo.java', 'file-not-found'],
])('a cell that cannot be run says why: %s', async (cell, code) => {
  const { stdout } = await lakelab(newFolder({ 'mine.sql': cell }), ['lab', 'mine.sql', '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ type: 'error', code });
});

describe.each(sampleOf(['1.10', '2.2'], '1.10'))('on Flink %s', (flink) => {
  const read = (csv) => (writeFiles(folder, { '名 单.csv': csv }), run(folder, [programOn(flink), '名 单.csv']));

  // Only the old reader stumbles over a byte order mark.
  const mark = flink === '1.10' ? '' : '\ufeff';
  test("a spreadsheet's export is read, with its line ends and quotes", async () => {
    const { events, error } = await read(`${mark}1,"王, 一"\r\n2,san\r\n`);
    const rows = { '1.10': '1,王, 一\n2,san\n', '2.2': '+I[1, 王, 一]\n+I[2, san]\n' }[flink];
    expect([error, printedIn(events)]).toEqual([undefined, SCHEMAS[flink] + rows]);
  });

  const HEADER = ['id,name\n1,wang\n', /header/];
  const FAULTS = [
    HEADER,
    ['1;wang\n', /separator/],
    ['1,wang\n\n2,san\n', /empty line/],
    ...(mark ? [] : [['\ufeff1,wang\n', /byte order mark/]]),
  ];
  test.each(sampleOf(FAULTS, HEADER))('%j fails after the schema, with the cause', async (csv, cause) => {
    const { exitCode, events, error } = await read(csv);
    expect([exitCode, error?.message]).toEqual([1, expect.stringMatching(cause)]);
    expect(printedIn(events).startsWith(SCHEMAS[flink])).toBe(true);
  });
});

test.each(JDKS)("on JDK %i the debugger stops in the program, and then in Flink 1.10's source", async (jdk) => {
  const program = path.join(folder, programOn('1.10'));
  const line = CSV_LESSON[programOn('1.10')].split('\n').findIndex((each) => each.includes('printSchema')) + 1;
  const breakpoints = { lines: { [program]: [line] }, methods: ['RowCsvInputFormat#fillRecord'] };
  const client = await debugProcess(folder, ['--java-home', await jdkHome(jdk)]).start({ program }, breakpoints);
  expect((await client.stop()).frame).toMatchObject({ line, source: { path: program } });
  expect(await client.valueOf('file')).toContain('people.csv');

  for (const name of ['wang', 'san']) {
    const { frame } = await client.go();
    expect(frame.source.path).toMatch(/flink-java-1\.10\.1.*RowCsvInputFormat\.java$/);
    expect(await client.valueOf('parsedValues[1]')).toBe(`"${name}"`);
  }
  expect(await client.finish()).toBe(0);
  expect(client.output).toMatch(/1,wang\s+2,san/);
});
