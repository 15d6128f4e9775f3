import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { outlineJava, withoutJavaComments } from '../../server/java/source';

const MAIN = 'public static void main(String[] args) {}';
const mainsOf = (source) => outlineJava(source).mains.map(({ className }) => className);

test('gives the package, the public class, and where each main is', () => {
  const source = `/* package wrong; */ package 湖仓.demo;\nclass Helper {}\npublic final class 示例 { ${MAIN} }`;
  expect(outlineJava(source)).toEqual({
    packageName: '湖仓.demo',
    publicClass: '示例',
    topLevelClasses: ['Helper', '示例'],
    mains: [{ className: '湖仓.demo.示例', offset: source.indexOf('void main') }],
  });
});

test.each([
  [`class A { static class B { ${MAIN} } ${MAIN} }`, ['A$B', 'A']],
  [`enum E { X; ${MAIN} } interface I { ${MAIN} } record R(int n) { ${MAIN} }`, ['E', 'I', 'R']],
  ['class A { static public void main(final String... args) {} }', ['A']],
  ['class A { public static void main (java.lang.String args[]) {} }', ['A']],
  [`@SuppressWarnings({"a"}) class A<T extends B<T>> { Object o = A.class; ${MAIN} }`, ['A']],
  ['class A { static int n; public void main(String[] args) {} }', []],
  ['class A { static void main(int n) {} static void main(String one) {} static void main(String[] a, int b) {} }', []],
  [`class A { void f() { class Local { ${MAIN} } } }`, []],
])('finds the mains of %s', (source, mains) => {
  expect(mainsOf(source)).toEqual(mains);
});

test('comments and literals hide nothing and add nothing', async () => {
  const bait = fc
    .array(fc.constantFrom('{', '}', ';', 'class X {', MAIN, '//', '/* ', "'", '\\"', '\\"\\"\\"', '\\\\', '湖'))
    .map((parts) => parts.join(' '));
  const noise = fc.oneof(
    bait.map((text) => `// ${text}\r\n`),
    bait.map((text) => `/* ${text} */`),
    bait.map((text) => `String s = "${text}";`),
    bait.map((text) => `String s = """\n${text} \\""" " ${text}\n""";`),
    fc.constantFrom(`char c = '{';`, `char c = '"';`, `char c = '\\'';`),
  );
  const noises = fc.array(noise).map((parts) => parts.join(' '));
  const holds = fc.property(noises, noises, (before, after) => {
    const head = `package p; public class A { ${before} public static `;
    const { mains } = outlineJava(`${head}void main(String[] args) { ${after} } ${after} }`);
    expect(mains).toEqual([{ className: 'p.A', offset: head.length }]);
  });
  await fc.assert(holds, { seed: 1 });
});

test('removing comments keeps literals and offsets', () => {
  expect(withoutJavaComments('a("//b"); // c\n/* d\n*/ e')).toBe('a("//b");     \n    \n   e');
});
