import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseListing } from '../../server/toolchain/artifacts';

const HEADING = '\nThe following files have been resolved:\n';

test.each([
  ['a:b:jar:1.0:compile:/m2/b.jar', '/m2/b.jar'],
  ['a:b:jar:1.0:provided:C:\\Users\\李 雷\\.m2\\b.jar', 'C:\\Users\\李 雷\\.m2\\b.jar'],
  ['a:b:jar:linux-x86_64:1.0:runtime:/m2/b-linux.jar', '/m2/b-linux.jar'],
  ['a:b:test-jar:tests:1.0:compile:/m2/b-tests.jar', '/m2/b-tests.jar'],
  ['a:b:jar:1.0:system:/lib (x86)/b.jar (optional) -- module b [auto]', '/lib (x86)/b.jar'],
  ['a:b:jar:1.0:compile:/work/b/target/classes', '/work/b/target/classes'],
])('reads %s', (line, file) => {
  expect(parseListing(`${HEADING}   ${line}\n`)).toEqual([{ group: 'a', name: 'b', version: '1.0', file }]);
});

test.each(['a:b:jar:1.0:test:/m2/b.jar', 'a:b:pom:1.0:compile:/m2/b.pom', 'none'])('leaves out %s', (line) => {
  expect(parseListing(`${HEADING}   ${line}\n`)).toEqual([]);
});

test('gives back, in order, all that was listed outside test scope', async () => {
  const name = fc.stringMatching(/^[a-z][\w.-]{0,12}$/);
  const folder = fc.constantFrom('m2', 'My Files', '湖仓', 'a (1)', 'x -- y', 'compile', "o'neil", '50%');
  const file = fc
    .tuple(fc.constantFrom(['', '/'], ['C:', '\\'], ['\\\\host', '\\']), fc.array(folder), name)
    .map(([[root, separator], folders, last]) => [root, ...folders, `${last}.jar`].join(separator));
  const entry = fc.record({
    artifact: fc.record({ group: name, name, version: fc.stringMatching(/^\d[\w.-]{0,8}$/), file }),
    classifier: fc.constantFrom('', ':tests', ':runtime'),
    scope: fc.constantFrom('compile', 'provided', 'runtime', 'system', 'test'),
    suffix: fc.constantFrom('', ' ', ' (optional) ', ' -- module a.b', ' (optional) -- module a.b (auto)'),
  });
  const holds = fc.property(fc.array(entry), fc.constantFrom('\n', '\r\n'), (entries, lineEnd) => {
    const lines = entries.map(
      ({ artifact: { group, name, version, file }, classifier, scope, suffix }) =>
        `   ${group}:${name}:jar${classifier}:${version}:${scope}:${file}${suffix}${lineEnd}`,
    );
    const expected = entries.filter(({ scope }) => scope !== 'test').map(({ artifact }) => artifact);
    expect(parseListing(HEADING + lines.join(''))).toEqual(expected);
  });
  await fc.assert(holds, { seed: 1 });
});
