import * as fc from 'fast-check';
import path from 'node:path';
import { expect, test } from 'vitest';
import { all, parseXml, readXmlText, textAt } from '../../server/pom/xml';
import { newFolder } from '../support/folders';

test('finds elements by their path, in order', () => {
  const document = parseXml(`<?xml version="1.0"?><!-- <a>no</a> -->
    <a xmlns="x"><b><c> 1.10 </c><!-- <c>no</c> --><c/></b><b><c><![CDATA[<3>]]></c></b></a>`);
  expect(all(document, 'a/b/c').map(({ text }) => text)).toEqual(['1.10', '', '<3>']);
  expect(textAt(document, 'a/absent/c')).toBeUndefined();
  expect(all(undefined, 'a')).toEqual([]);
});

test('character references are read', () => {
  expect(textAt(parseXml('<a>&#28246;&#x4ed3; &amp;#65;</a>'), 'a')).toBe('湖仓 &#65;');
});

test.each([
  ['UTF-8 with a mark', Buffer.from('\uFEFF<a>你好</a>')],
  ['UTF-16', Buffer.from('\uFEFF<a>你好</a>', 'utf16le')],
  ['GBK, as declared', Buffer.from('<?xml version="1.0" encoding="GBK"?><a>\xc4\xe3\xba\xc3</a>', 'latin1')],
])('reads %s', async (_, bytes) => {
  const text = await readXmlText(path.join(newFolder({ 'pom.xml': bytes }), 'pom.xml'));
  expect(textAt(parseXml(text), 'a')).toBe('你好');
});

test('any tree comes back as it was written', async () => {
  const name = fc.constantFrom('a', 'flink.version', 'x-y', '版本');
  const text = fc
    .array(fc.constantFrom('1.0', '007', 'true', '<', '&', '&lt;', 'a b', '${v}', '湖'))
    .map((parts) => parts.join(''));
  const { element } = fc.letrec((tie) => ({
    element: fc.oneof(
      { maxDepth: 3 },
      fc.record({ name, text, children: fc.constant([]) }),
      fc.record({ name, text: fc.constant(''), children: fc.array(tie('element'), { maxLength: 3 }) }),
    ),
  }));
  const written = ({ name, text, children }) =>
    `<${name}>\r\n\t${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}${children.map(written).join('\n')}</${name}>`;
  await fc.assert(
    fc.property(element, (root) => void expect(parseXml(written(root)).children).toMatchObject([root])),
    { seed: 1 },
  );
});
