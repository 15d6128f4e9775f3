import { withoutJavaComments } from '../../java/source';
import { simpleNameOf } from '../names';
import { type Declaration, parseJava } from './outline';
import { typeNamed } from './typeReference';

/** Where a class, or one of its methods, is declared in its source. Of what is not there, the class around it. */
export function declarationOf(file: string, text: string, className: string, method?: string): number {
  const names = simpleNameOf(className).split('$').filter(Boolean);
  // javac names a lambda after the method that it is in.
  const member = method?.replace(/^lambda\$(.+?)\$.*/, '$1');
  return (file.endsWith('.java') ? inJava(text, names, member) : inScala(text, names, member)) ?? 0;
}

function inJava(text: string, names: string[], method?: string): number | undefined {
  const { declarations } = parseJava(text);
  const type = names.map((_, index) => typeNamed(names.slice(0, index + 1), declarations)).findLast(Boolean);
  const isMeant = ({ kind, name }: Declaration) =>
    kind === 'constructor' ? method === '<init>' || method === 'new' : kind === 'method' && name === method;
  return (type?.members.find(isMeant) ?? type)?.offset;
}

function inScala(text: string, names: string[], method?: string): number | undefined {
  const found = Array.from(withoutJavaComments(text).matchAll(/\b(class|object|trait|def) +(\w+)/g));
  const type = found.find(([, keyword, name]) => keyword !== 'def' && name === names.at(-1));
  const member = found.find(
    ({ 1: keyword, 2: name, index }) => keyword === 'def' && name === method && index > (type?.index ?? 0),
  );
  const declared = member ?? type;
  return declared && declared.index + declared[0].lastIndexOf(' ') + 1;
}
