import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { BARE, COMPLETE, flink, hadoop, log4j, UBER, visit, without } from '../support/doctor';
import { pom } from '../support/poms';

const SEEDED = { seed: 20270104, numRuns: 60 };

const WITH_TABS = `<?xml version="1.0" encoding="GBK"?>
<project>
\t<modelVersion>4.0.0</modelVersion>
\t<artifactId>app</artifactId>
\t<properties>
\t\t<flink.version>2.2.0</flink.version>
\t</properties>
\t<dependencies>
\t\t<!-- 本地运行 -->
\t\t<dependency>
\t\t\t<groupId>org.apache.flink</groupId>
\t\t\t<artifactId>flink-streaming-java</artifactId>
\t\t\t<version>\${flink.version}</version>
\t\t\t<scope>provided</scope>
\t\t</dependency> <!-- 接口 -->
\t</dependencies>
</project>
`;

const CLIENTS = `\t\t<dependency>
\t\t\t<groupId>org.apache.flink</groupId>
\t\t\t<artifactId>flink-clients</artifactId>
\t\t\t<version>\${flink.version}</version>
\t\t\t<scope>provided</scope>
\t\t</dependency>
`;

const crlf = (text) => text.replaceAll('\n', '\r\n');
const names = (text) => Array.from(text.matchAll(/<dependency>[^]*?<artifactId>(.*?)</g), ([, name]) => name);

test.each([
  ['GBK', (text) => iconv.encode(crlf(text), 'gbk')],
  ['UTF-8 with a mark', (text) => iconv.encode(text.replace('GBK', 'UTF-8'), 'utf8', { addBOM: true })],
  ['UTF-16', (text) => iconv.encode(crlf(text.replace('GBK', 'UTF-16')), 'utf16le', { addBOM: true })],
])('a fix keeps the encoding, line ends, tabs, comments, property and scope: %s', async (_, encode) => {
  const { fixAll, file } = visit(encode(WITH_TABS));
  await fixAll();
  expect(readFileSync(file)).toEqual(
    encode(WITH_TABS.replace('\t</dependencies>', () => `${CLIENTS}\t</dependencies>`)),
  );
});

test('a pom that is not in its declared encoding is checked, but not rewritten', async () => {
  const bytes = iconv.encode(WITH_TABS.replace('GBK', 'UTF-8'), 'gbk');
  const { verdicts, fixAll, file } = visit(bytes);
  expect(await verdicts()).toEqual(['error missing-clients on flink-streaming-java']);
  await expect(fixAll()).rejects.toThrow('Nothing was changed');
  expect(readFileSync(file)).toEqual(bytes);
});

test('the bare pom gets the uber jar last, with all excluded, and its logging', async () => {
  const { fixAll, folder } = visit(pom('app', { dependencies: BARE }));
  const fixed = await fixAll();
  expect(names(fixed).slice(BARE.length)).toEqual([
    'flink-connector-files',
    'log4j-slf4j-impl',
    'log4j-api',
    'log4j-core',
    'log4j-1.2-api',
    'flink-shaded-hadoop-2-uber',
  ]);
  expect(fixed).toMatch(/uber<[^]*<exclusion>\s*<groupId>\*<\/groupId>\s*<artifactId>\*/);
  expect(existsSync(path.join(folder, 'src/main/resources/log4j2.properties'))).toBe(true);
});

test("a project's own log configuration is left alone", async () => {
  const { fixAll, folder } = visit({
    'pom.xml': pom('app', { dependencies: BARE }),
    'src/main/resources/log4j2.xml': '',
  });
  await fixAll();
  expect(existsSync(path.join(folder, 'src/main/resources/log4j2.properties'))).toBe(false);
});

test('a scope or an exclusion is mended, and nothing is added', async () => {
  const scoped = pom('app', {
    dependencies: COMPLETE.map((each) => (/files|hadoop/.test(each) ? `${each}:test` : each)),
  });
  expect(await visit(scoped).fixAll()).toBe(pom('app', { dependencies: COMPLETE }));

  const working = pom('app', { dependencies: without(COMPLETE, 'table-runtime') });
  const exclusion =
    '<exclusions><exclusion><groupId>org.apache.flink</groupId><artifactId>flink-table-runtime</artifactId></exclusion></exclusions>';
  expect(await visit(working.replace('planner_2.12</artifactId>', `$&${exclusion}`)).fixAll()).toBe(working);
});

test('a connector is changed through its properties, in the parent that has them', async () => {
  const top = (minor, paimon) => pom('top', { modules: ['app'], properties: { minor, paimon } });
  const app = pom('app', {
    parent: 'top',
    dependencies: ['org.apache.paimon:paimon-flink-${minor}:${paimon}', ...without(COMPLETE, 'paimon')],
  });
  const { fixAll, read } = visit({ 'pom.xml': top('1.20', '1.3.1'), 'app/pom.xml': app }, 'app/pom.xml');
  expect(await fixAll()).toBe(app);
  expect(read('pom.xml')).toBe(top('2.2', '2.0.0'));
});

test('a property that others use is not changed for one', async () => {
  const dependencies = [...COMPLETE, flink('connector-kafka')].map((each) => each.replace(':2.2.0', ':${flink}'));
  const text = pom('app', { properties: { flink: '2.2.0' }, dependencies });
  expect(await visit(text).fixAll()).toBe(text.replace(/(kafka<\/artifactId><version>)[^<]*/, '$15.0.0-2.2'));
});

test('a finding can be silenced, once and for all', async () => {
  const { apply, verdicts } = visit(pom('app', { dependencies: without(COMPLETE, 'flink-clients') }));
  expect(await apply({ changes: [{ type: 'silence', code: 'missing-clients' }] })).toContain(
    '\n  <!-- lakelab: ignore missing-clients -->\n  <dependencies>',
  );
  expect(await verdicts()).toEqual([]);
});

test('"Fix all" leaves no error in any mix of dependencies, and is then done', async () => {
  const pool = [
    ...COMPLETE,
    UBER,
    hadoop('common'),
    hadoop('client-api'),
    log4j('to-slf4j'),
    flink('connector-base'),
    flink('table-planner-loader'),
    flink('java'),
    flink('csv', '1.20.3'),
    flink('connector-kafka', '3.4.0-1.20'),
  ];
  const scoped = (each) => fc.constantFrom(each, each, `${each}:provided`, `${each}:test`);
  const mixes = fc.shuffledSubarray(pool).chain((chosen) => fc.tuple(...chosen.map(scoped)));
  const property = fc.property(mixes, async (dependencies) => {
    const { fixAll, verdicts } = visit(pom('app', { dependencies }));
    const fixed = await fixAll();
    expect((await verdicts()).filter((verdict) => verdict.startsWith('error'))).toEqual([]);
    expect(await fixAll()).toBe(fixed);
  });
  await fc.assert(property, SEEDED);
});
