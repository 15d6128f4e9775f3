import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ClassSearch } from '../../server/sources/reading/classSearch';
import { declarationOf } from '../../server/sources/reading/declarationOf';
import { mentionsIn } from '../../server/sources/reading/mentions';
import { parseJava } from '../../server/sources/reading/outline';
import { typeAt } from '../../server/sources/reading/typeReference';
import { forAll } from '../support/properties';

const JAVA = `package p;
import a.Imported;
import static a.Outer.Nested;
import w.*;
// import wrong.Sibling;
/** See {@link Linked}. */
public class Host<T> extends Base<T> implements a.Face {
    int x, y;
    Host(String text) { Imported.Inner.call(); }
    T get(List<T> all, int... more) { Nested n; Sibling s; Mode.Deep d; q.r.Full f; return Upper(); }
    enum Mode { ON; interface Deep { void get(); } }
}`;

const soup = (...words) => fc.array(fc.constantFrom(...words), { size: 'medium' }).map((parts) => parts.join(''));
const javaSoup = soup(...'{}();,.<>@"\n 湖', 'class ', 'enum ', 'A', 'int ', 'b', '/*', '*/', 'import ', 'extends ');
const flat = (declarations) => declarations.flatMap((each) => [each, ...flat(each.members)]);

describe('the outline', () => {
  test('has types, fields and methods with their parameters', () => {
    expect(
      flat(parseJava(JAVA).declarations).map(({ kind, name, detail }) => `${kind} ${name} ${detail}`.trim()),
    ).toEqual([
      'class Host',
      'field x int',
      'field y int',
      'constructor Host (String)',
      'method get (List<T>, int...)',
      'enum Mode',
      'enumMember ON',
      'interface Deep',
      'method get ()',
    ]);
  });

  test('of any text has each name inside its declaration, as the editor demands', async () => {
    await forAll(javaSoup, (body) => {
      const text = `class Z { ${body}`;
      for (const { name, offset, start, end } of flat(parseJava(text).declarations)) {
        expect(name && text.startsWith(name, offset) && start <= offset && offset + name.length <= end).toBe(true);
      }
    });
  });

  test.each([
    ['p.Host', undefined, 'Host<T>'],
    ['p.Host', '<init>', 'Host(String'],
    ['p.Host', 'lambda$get$0', 'get(List'],
    ['p.Host$Mode$Deep', 'get', 'get();'],
    ['p.Host$Mode$1', 'absent', 'Mode {'],
  ])('finds %s#%s', (className, method, text) => {
    expect(declarationOf('Host.java', JAVA, className, method)).toBe(JAVA.indexOf(text));
  });

  test('finds a Scala method too', () => {
    const scala = '// object B\nclass A { def f = 1 }\nobject B { def f = 2 }';
    expect(declarationOf('A.scala', scala, 'p.B$', 'f')).toBe(scala.indexOf('f = 2'));
  });
});

describe('a type', () => {
  const at = (text) => typeAt(JAVA, JAVA.indexOf(text) + 1, parseJava(JAVA));

  test.each([
    ['Imported;', 'a.Imported'],
    ['Imported.Inner', 'a.Imported'],
    ['Inner.call', 'a.Imported$Inner'],
    ['Nested n', 'a.Outer$Nested'],
    ['Sibling s', 'p.Base$Sibling'],
    ['Sibling s', 'a.Face$Sibling'],
    ['Full f', 'q.r.Full'],
    ['Linked}', 'p.Linked'],
  ])('at "%s" can be %s', (text, className) => expect(at(text).classNames).toContain(className));

  test('is sought in the package, then in wildcards, then in java.lang', () => {
    const topLevel = at('Sibling s').classNames.filter((name) => /^[a-z.]+Sibling$/.test(name));
    expect(topLevel).toEqual(['p.Sibling', 'w.Sibling', 'java.lang.Sibling']);
  });

  test('of the same file is found there, and a method or a variable is none', () => {
    expect(at('Deep d')).toEqual({ offset: JAVA.indexOf('Deep {') });
    expect(at('T get')).toEqual({ offset: JAVA.indexOf('T>') });
    expect([at('Upper()'), at('call()'), at('text)')]).toEqual([undefined, undefined, undefined]);
  });

  test("in Scala follows Scala's imports", () => {
    const scala = 'package p\nimport a.{B, C => D}\nimport w._\nclass X(d: D, e: E)';
    expect(typeAt(scala, scala.indexOf('D, e')).classNames[0]).toBe('a.C');
    expect(typeAt(scala, scala.indexOf('E)')).classNames).toContain('w.E');
  });

  test('anywhere in any text is in that text, or has names', async () => {
    await forAll(fc.tuple(javaSoup, fc.nat()), ([text, place]) => {
      const type = typeAt(text, place % (text.length + 1), parseJava(text));
      expect(!type || type.offset < text.length || type.classNames.length > 0).toBe(true);
    });
  });
});

describe('a log', () => {
  const read = (text) =>
    mentionsIn(text).map(({ className, method, line }) => [className, method, line].filter(Boolean).join(' '));

  test.each([
    ['\tat a.b.C$D.run(C.java:12) ~[a.jar:1.0]', ['a.b.C$D run 12']],
    ['\tat java.base/java.lang.Thread.run(Thread.java:840)', ['java.lang.Thread run 840']],
    ['\tat app//a.B.<init>(B.scala:3)', ['a.B <init> 3']],
    ['\tat a.B$$Lambda$7/0x00007f.apply(Unknown Source)', ['a.B$$Lambda$7 apply']],
    ['\tat BatchExecCalc$5.processElement(Unknown Source)', []],
    [
      'Caused by: java.io.IOException: see org.apache.paimon.Snapshot.',
      ['java.io.IOException', 'org.apache.paimon.Snapshot'],
    ],
    ['12:00:01.000 INFO FileStoreCommitImpl - Done', ['FileStoreCommitImpl']],
    ['INFO  o.a.p.Snapshot [] - x', ['o.a.p.Snapshot']],
    ['INFO Reading table.exec.mode from default.T in notes.TXT', []],
  ])('%j names %j', (text, expected) => expect(read(text)).toEqual(expected));

  test('of any text has links that do not overlap, and hold their names', async () => {
    await forAll(
      soup('at ', 'a.', 'b.', 'C', '$', '.m', '(C.java:1)', '/', ' ', '\n', 'INFO ', ' - ', '湖'),
      (text) => {
        let last = 0;
        for (const { start, end, className } of mentionsIn(text)) {
          expect(start >= last && text.startsWith(className, start)).toBe(true);
          last = end;
        }
      },
    );
  });

  test('with very long lines is read in time', () => {
    const startedAt = performance.now();
    expect(mentionsIn(['a.', 'at a', 'a', 'a/', 'at a.b/'].map((part) => part.repeat(50_000)).join('\n'))).toEqual([]);
    expect(performance.now() - startedAt).toBeLessThan(2000);
  });
});

describe('the class search', () => {
  const NAMES = [
    'org.apache.hadoop.FileStat',
    'org.apache.paimon.shade.x.FileStoreX',
    'org.apache.flink.FileStatus',
    'org.apache.paimon.operation.FileStoreCommitImpl',
    'org.apache.paimon.KeyValueFileStore',
    'org.apache.paimon.Options$FileStyle',
  ];
  const search = new ClassSearch(NAMES);
  const find = (query) => search.find(query, 10).map((name) => NAMES.indexOf(name));

  test('puts an exact name first, and then Paimon and Flink', () => {
    expect(find('filest')).toEqual([3, 5, 2, 4, 0, 1]);
    expect(find('FileStat')).toEqual([0, 2]);
  });

  test.each(['FSCI', 'fsci', 'FiStoImpl', 'operation.File', 'commitimpl', NAMES[3]])('finds by %s', (query) => {
    expect(find(query)).toEqual([3]);
  });

  test('takes any text, and keeps to its limit', async () => {
    await forAll(soup(...'Fs.$*([\\ 湖'), (query) => expect(search.find(query, 2).length).toBeLessThan(3));
  });
});
