import { execa } from 'execa';
import * as fc from 'fast-check';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { jdkTool } from '../../server/toolchain/jdk';
import { debugIn } from '../support/debugClient';
import { newFolder } from '../support/folders';
import { sharedLab } from '../support/lab';
import { lineOf, zooFile } from '../support/zoo';

const { lab, runtime } = sharedLab();
const client = debugIn(lab);
beforeAll(async () => {
  await client.start({ program: zooFile, args: ['values'] }, { lines: { [zooFile]: [lineOf('values')] } });
  await client.stop();
});
afterAll(() => client.send('disconnect'));

const valuesOf = (variables) => Object.fromEntries(Object.values(variables).map(({ name, value }) => [name, value]));

test('locals read as data', async () => {
  const locals = await client.locals();
  expect(valuesOf(locals)).toEqual({
    big: '9223372036854775807',
    letter: "'湖'",
    text: '"a\\"b"',
    kind: 'CAT',
    price: '12345678901234567890.50',
    numbers: '(3) [4, 5, 6]',
    many: '(100000) [0, 1, 2, 3, 4, …]',
    ages: '{"ann"=3}',
    kinds: expect.stringMatching(/^\(9\) \[/),
    loop: '[[(1) […]]]',
    touchy: expect.stringContaining('touched=0'),
    nothing: 'null',
    this: 'Zoo {size=3}',
  });
  expect(Object.values(valuesOf(await client.children(locals.kinds)))).toEqual([
    '(2) [1, 2]',
    '(2) {1="a", 2="b"}',
    '(2) [1, 2]',
    '{1="a"}',
    '(2) [1, 2]',
    '(2) [2, 1]',
    '{}',
    'Optional 1',
    '[1]',
  ]);
});

test('a collection is paged by element, and each element can be watched', async () => {
  const { many } = await client.locals();
  expect(many.indexedVariables).toBe(100_000);
  const page = await client.children(many, { filter: 'indexed', start: 99_998, count: 100 });
  expect(valuesOf(page)).toEqual({ '[99998]': '99998', '[99999]': '99999' });
  expect(await client.valueOf(page['[99999]'].evaluateName)).toBe('99999');
});

test.each([
  ['size + this.size + numbers.length', '9'],
  ['NAME + Zoo.NAME + letter + 1.5 + nothing', '"湖湖湖1.5null"'],
  ['Integer.MAX_VALUE + 1', '-2147483648'],
  ['java.lang.Math.max(big, 1)', '9223372036854775807'],
  ['numbers[1] + many[7] + ages["ann"] + many.get(1)', '16'],
  ['text.substring(1).toUpperCase()', '"\\"B"'],
  ['pick(1) + pick(1L) + pick(text) + pick(letter)', '"intlongobjectint"'],
  ['many.contains(5) && kind == Kind.CAT && text == "a\\"b"', 'true'],
  ['nothing != null && nothing.hashCode() > 0', 'false'],
  ['many instanceof List ? ((java.util.List<Integer>) many).size() : -1', '100000'],
])('%s is %s', async (expression, value) => {
  expect(await client.valueOf(expression)).toBe(value);
});

test.each([
  ['nope', /no variable.*"nope"/],
  ['text.nope', /String has no field nope/],
  ['text.substring(9)', /threw java.lang.StringIndexOutOfBounds/],
  ['text.substring("a")', /do not fit.*substring\(int\)/],
  ['nothing.x', /null/],
  ['numbers[3]', /index is 3, and the size 3/],
  ['1 / 0', /divides by zero/],
  ['big = 1', /cannot be evaluated/],
  ['1 +', /not a Java expression/],
])('%s is refused', async (expression, reason) => {
  await expect(client.valueOf(expression)).rejects.toThrow(reason);
});

const literal = fc.oneof(
  fc.integer().map((n) => `(${n})`),
  fc.integer({ min: 0, max: 70 }).map(String),
  fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }).map((n) => `(${n}L)`),
  fc.constantFrom("'a'", "'\\u6e56'", '0x7fffffff', '0b101', '017', '1_000'),
);
const joined = (left, operators, right) =>
  fc.tuple(left, fc.constantFrom(...operators.split(' ')), right).map((parts) => `(${parts.join(' ')})`);
const prefixed = (prefixes, operand) =>
  fc.tuple(fc.constantFrom(...prefixes.split(' ')), operand).map(([prefix, rest]) => `(${prefix}${rest})`);
const { whole, real } = fc.letrec((tie) => ({
  whole: fc.oneof(
    { maxDepth: 3 },
    literal,
    joined(tie('whole'), '+ - * & | ^ << >> >>>', tie('whole')),
    joined(tie('whole'), '/ %', fc.constantFrom('7', '(-1)', '3L')),
    prefixed('- ~ (byte) (short) (char) (int) (long)', tie('whole')),
    prefixed('(int) (long) (byte)', tie('real')),
  ),
  real: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom('0.1', '2.5f', '1e300', '0.0', '3f'),
    joined(tie('real'), '+ - * / %', fc.oneof(tie('real'), tie('whole'))),
  ),
}));

test('operators give what Java gives', async () => {
  // Bits, as JDKs differ in the digits that they print.
  const bits = real.map((each) => `Double.doubleToLongBits(${each})`);
  const arbitrary = fc.oneof(
    whole.map((each) => `+${each}`),
    bits,
    joined(whole, '< >= == !=', fc.oneof(whole, real)),
  );
  const expressions = (await fc.sample(arbitrary, { seed: 2026, numRuns: 400 })).map((each) => `"" + (${each})`);
  const prints = expressions.map((each) => `System.out.println(${each});`).join('\n');
  const folder = newFolder({ 'All.java': `class All { public static void main(String[] args) {\n${prints}\n} }` });
  const java = jdkTool((await runtime()).tools.jdk, 'java');
  const { stdout } = await execa(java, [path.join(folder, 'All.java')], { lines: true });
  const ours = [];
  for (const each of expressions) ours.push([each, JSON.parse(await client.valueOf(each))]);
  expect(ours).toEqual(expressions.map((each, at) => [each, stdout[at]]));
});

test('neither a hover nor any value shown runs code, and a call that hangs does not hang the debugger', async () => {
  await expect(client.evaluate('touchy.size()', 'hover')).rejects.toThrow(/calls no method/);
  await client.children(await client.evaluate('touchy', 'hover'));
  await expect(client.valueOf('hang()')).rejects.toThrow(/has not returned after 5 seconds/);
  expect(await client.finish()).toBe(0);
  expect(client.output).toContain('touched 0');
});
