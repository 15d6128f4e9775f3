import * as fc from 'fast-check';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { parseTree } from '../../server/pom/classpath/tree';
import { absentIn } from '../../server/pom/confirm';
import { Doctor } from '../../server/pom/doctor';
import { BARE, visit } from '../support/doctor';
import { newFolder } from '../support/folders';
import { pom } from '../support/poms';

const SEEDED = { seed: 20270104, numRuns: 400 };
const GOOD = pom('app', { dependencies: BARE });
const withDoctype = (entities, use) =>
  GOOD.replace('<project', `<!DOCTYPE project [${entities}]>\n<project`).replace('>2.0.0<', `>${use}<`);

test.each([
  ['a tag that is not closed', GOOD.replace('</dependencies>', ''), 'well-formed'],
  ['a tag that is cut off', GOOD.slice(0, GOOD.indexOf('</dependency>') + 5), 'well-formed'],
  ['an empty file', '', 'well-formed'],
  ['another kind of XML', '<settings/>', '<project>'],
  ['nesting without end', `<project>${'<a>'.repeat(50_000)}${'</a>'.repeat(50_000)}</project>`, 'well-formed'],
  [
    'a property cycle',
    pom('app', { properties: { a: '${b}', b: '${a}' }, dependencies: ['g:n:${a}'] }),
    'through itself',
  ],
  [
    'a pom that is its own parent',
    GOOD.replace('<properties>', '<parent><artifactId>app</artifactId><relativePath>.</relativePath></parent>$&'),
    'cycle',
  ],
  ['an unknown encoding', GOOD.replace('UTF-8', 'EBCDIC-9'), 'EBCDIC-9'],
  ['a huge file', GOOD + ' '.repeat(17 * 2 ** 20), 'larger than 16 MB'],
])('%s is one clear finding', async (_, text, message) => {
  expect(await visit(text).findings()).toMatchObject([
    { severity: 'error', message: expect.stringContaining(message) },
  ]);
});

test('an external entity is never read', async () => {
  const secret = pathToFileURL(`${newFolder({ secret: '9.9.9' })}/secret`);
  const findings = await visit(withDoctype(`<!ENTITY v SYSTEM "${secret}">`, '&v;')).findings();
  expect(findings.map(({ code }) => code)).toEqual(['invalid-pom']);
});

test('entities and properties that double at each step do not blow up', async () => {
  const steps = Array.from({ length: 60 }, (_, n) => n);
  const entities = steps.map((n) => `<!ENTITY e${n + 1} "&e${n};&e${n};">`).join('');
  expect(await visit(withDoctype(`<!ENTITY e0 "x">${entities}`, '&e60;')).findings()).not.toEqual([]);
  const properties = Object.fromEntries([['p0', 'x'], ...steps.map((n) => [`p${n + 1}`, `\${p${n}}\${p${n}}`])]);
  expect(
    await visit(pom('app', { properties, dependencies: [...BARE, 'junit:junit:${p60}'] })).findings(),
  ).toHaveLength(3);
});

test('half-typed text gives findings inside it, and fixes that can be planned', async () => {
  const junk = fc.constantFrom(
    '',
    '<',
    '>',
    '</',
    '<!--',
    '&',
    '${',
    '}',
    '"',
    '湖',
    '\r\n',
    '<dependency>',
    '<version/>',
  );
  const property = fc.property(fc.nat(GOOD.length), fc.nat(40), junk, async (at, cut, typed) => {
    const text = GOOD.slice(0, at) + typed + GOOD.slice(at + cut);
    const doctor = new Doctor(() => text);
    const file = `${newFolder()}/pom.xml`;
    for (const { start, end } of (await doctor.examine(file)).findings)
      expect(start <= end && end <= text.length).toBe(true);
    await doctor.planAll(file);
  });
  await fc.assert(property, SEEDED);
});

test('a tree gives each artifact the direct dependency above it', async () => {
  const node = fc.tuple(fc.nat(4), fc.boolean(), fc.boolean());
  const property = fc.property(fc.array(node), fc.constantFrom('\n', '\r\n'), (nodes, lineEnd) => {
    const expected = new Map();
    let direct;
    const lines = nodes.map(([wanted, isLast, isOpen], index) => {
      const depth = index === 0 ? 0 : wanted;
      if (depth === 0) direct = `g:a${index}`;
      expected.set(`g:a${index}`, direct);
      return `${(isOpen ? '|  ' : '   ').repeat(depth)}${isLast ? '\\' : '+'}- g:a${index}:jar:1:compile`;
    });
    expect(parseTree(['demo:app:jar:1', ...lines].join(lineEnd))).toEqual(expected);
  });
  await fc.assert(property, SEEDED);
});

test.each([
  'Could not find artifact g:a:jar:1.0 in our-mirror (file:///mirror) -> [Help 1]',
  'g:a:jar:1.0 was not found in file:///mirror during a previous attempt.',
  'The following artifacts could not be resolved: g:a:jar:1.0 (absent): Could not find artifact g:a:jar:1.0 in our-mirror',
])('Maven names what is absent: %s', (line) => {
  expect(absentIn(`[WARNING] Could not find artifact x:y:pom:2\n[ERROR] Failed: ${line}`)).toEqual([
    { group: 'g', name: 'a', version: '1.0' },
  ]);
});
