import { readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { newFolder } from '../support/folders';
import { startLanguageServer } from '../support/languageServer';
import { CATALOG } from '../support/scripts';

const TABLE = `${CATALOG}CREATE TABLE t (id INT, \`value\` MAP<INT, STRING>, 名字 STRING);\n`;
const folder = newFolder();
let server;
let count = 0;
beforeAll(async () => void (server = await startLanguageServer()));
afterAll(() => server.stop());

/** Opens a script, and asks about the place of its §. */
async function ask(method, marked, params = {}) {
  const [text, uri] = [marked.replace('§', ''), pathToFileURL(path.join(folder, `${++count}.sql`)).href];
  const document = TextDocument.create(uri, 'flinksql', 1, text);
  // This statement gives a finding only once the jars are known.
  await server.open(uri, `SET 'table.dml-sync' = 'x';\n${text}`, 'flinksql');
  await expect
    .poll(() => server.latest.get(uri).filter(({ code }) => code === 'bad-option-value').length, {
      interval: 10,
      timeout: 120_000,
    })
    .toBeGreaterThan(0);
  await server.connection.sendNotification('textDocument/didChange', {
    textDocument: { uri, version: 10 ** 6 + count },
    contentChanges: [{ text }],
  });
  const position = document.positionAt(marked.indexOf('§'));
  const answer = await server.connection.sendRequest(`textDocument/${method}`, {
    textDocument: { uri },
    position,
    ...params,
  });
  return { answer, after: (edits) => TextDocument.applyEdits(document, edits) };
}

test.each([
  ['SEL§', 'SELECT', 'SELECT'],
  ['SELECT upp§', 'UPPER', 'SELECT UPPER'],
  ['USE CATALOG §', 'paimon', 'USE CATALOG paimon'],
  ['SELECT * FROM paimon.§', 'default', 'FROM paimon.`default`'],
  ['SELECT * FROM paimon.`default`.§', 't', '`default`.t'],
  ['SELECT * FROM t$sn§', 't$snapshots', 'FROM t$snapshots'],
  ['SELECT § FROM t', 'value', 'SELECT `value` FROM'],
  ['SELECT a.名§ FROM t AS a', '名字', 'a.名字 FROM'],
  ['SELECT `va§` FROM t', 'value', 'SELECT `value` FROM'],
  ['CALL sys.§', 'compact', 'CALL sys.compact'],
  ['CALL sys.create_tag(§)', 'tag', '(`tag` => )'],
  ["SET 'exec§'", 'execution.runtime-mode', "SET 'execution.runtime-mode'"],
  ["CREATE TABLE u (a INT) WITH ('mer§ge');", 'merge-engine', "('merge-engine');"],
  ["CREATE TABLE u (a INT) WITH ('merge-engine' = '§');", 'first-row', "= 'first-row');"],
  [
    "CREATE TEMPORARY TABLE u (a INT) WITH ('connector' = 'filesystem', 'format' = 'csv', '§')",
    'csv.field-delimiter',
    "'csv.field-delimiter')",
  ],
  ["SELECT * FROM t /*+ OPTIONS('scan.§') */", 'scan.tag-name', "('scan.tag-name')"],
])('%s offers %s', async (marked, label, completed) => {
  const { answer, after } = await ask('completion', TABLE + marked);
  expect(answer.map((item) => item.label)).toContain(label);
  expect(after([answer.find((item) => item.label === label).textEdit])).toContain(completed);
});

test('an option has its description and default, and leads to its declaration', async () => {
  const marked = `${CATALOG}CREATE TABLE t (a INT) WITH ('changelog-§producer' = 'none');`;
  expect((await ask('hover', marked)).answer.contents.value).toMatch(/double write[^]*lookup[^]*Default: none/);
  const { uri, range } = (await ask('definition', marked)).answer;
  expect(readFileSync(fileURLToPath(uri), 'utf8').split('\n')[range.start.line]).toContain('CHANGELOG_PRODUCER =');
});

test('statements have an outline and folds, and formatting changes only white space', async () => {
  const text = `${TABLE}-- why\nselect id,名字 from t$files /*+ OPTIONS('a'='b') */\nwhere id>1;\nCALL sys.compact(\`table\`=>'default.t');`;
  const { answer: symbols } = await ask('documentSymbol', text);
  expect(symbols[2]).toMatchObject({
    name: 'CREATE TABLE t',
    children: [{ name: 'id' }, { detail: 'MAP<INT, STRING>' }, { name: '名字' }],
  });
  expect((await ask('foldingRange', text)).answer).toEqual([{ startLine: 4, endLine: 5 }]);
  const { answer, after } = await ask('formatting', text, { options: { tabSize: 2, insertSpaces: true } });
  expect(after(answer)).toContain(
    "-- why\nselect\n  id,\n  名字\nfrom\n  t$files /*+ OPTIONS('a'='b') */\nwhere\n  id > 1;",
  );
  expect(after(answer).replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
});

test("someone's PostgreSQL is left alone", async () => {
  const textDocument = {
    uri: pathToFileURL(path.join(folder, 'pg.sql')).href,
    languageId: 'sql',
    version: 1,
    text: 'SELECT "a"::date',
  };
  await server.connection.sendNotification('textDocument/didOpen', { textDocument });
  expect(
    await server.connection.sendRequest('textDocument/completion', {
      textDocument,
      position: { line: 0, character: 3 },
    }),
  ).toBeNull();
  expect(server.latest.has(textDocument.uri)).toBe(false);
});
