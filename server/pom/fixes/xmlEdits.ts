// Edits that follow a pom's own indentation and line ends, and touch nothing around them.

import type { Span } from '../../common/text';
import type { Located, PomFile } from '../model/pomFile';
import { childOf, type XmlElement } from '../xml';

export interface Edit extends Span {
  pom: PomFile;
  text: string;
}

/** An element to write: its text, or its children. */
export type NewElement = [name: string, content: string | NewElement[]];

const REST_OF_LINE = /(?:[ \t]*<!--(?:(?!-->)[^\r\n])*-->)*(?:[ \t]*(?=[\r\n]))?/y;

export function applyEdits(text: string, edits: Edit[]): string {
  return edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((edited, edit) => edited.slice(0, edit.start) + edit.text + edited.slice(edit.end), text);
}

export function setText({ pom, element }: Located, value: string): Edit {
  const source = pom.text.slice(element.start, element.end);
  const at = element.text ? source.indexOf(element.text, source.indexOf('>')) : -1;
  if (at < 0 || source.includes('<!--')) return { ...element, pom, text: render(pom, [element.name, value], '', '') };
  return { pom, start: element.start + at, end: element.start + at + element.text.length, text: escaped(value) };
}

/** With its line, if nothing else is on it. */
export function remove({ pom, element: { start, end } }: Located): Edit {
  const indent = indentAt(pom, start);
  const lineEnd = indent !== undefined && /^[ \t]*(\r\n|\r|\n)/.exec(pom.text.slice(end, end + 200))?.[0];
  return lineEnd
    ? { pom, start: start - indent.length, end: end + lineEnd.length, text: '' }
    : { pom, start, end, text: '' };
}

/** Makes whichever elements of the path are missing. The new one goes after `after`, or else last. */
export function insert({ pom, element }: Located, elementPath: string[], child: NewElement, after?: XmlElement): Edit {
  const [name, ...rest] = elementPath;
  if (name === undefined)
    return insertText({ pom, element }, (indent, step) => render(pom, child, indent, step), after);
  const existing = childOf(element, name);
  if (existing) return insert({ pom, element: existing }, rest, child, after);
  const nested = elementPath.reduceRight<NewElement>((inner, outer) => [outer, [inner]], child);
  return insert({ pom, element }, [], nested);
}

export function insertText(
  { pom, element }: Located,
  write: (indent: string, step: string) => string,
  after = element.children.at(-1),
): Edit {
  const lineEnd = lineEndOf(pom);
  const outer = indentAt(pom, element.start) ?? '';
  const step = indentStepOf(pom, [...(after ? [after] : []), element, pom.project]);
  const indent = (after && indentAt(pom, after.start)) ?? outer + step;
  const line = lineEnd + indent + write(indent, step);
  if (after) {
    REST_OF_LINE.lastIndex = after.end;
    const start = after.end + (REST_OF_LINE.exec(pom.text)?.[0].length ?? 0);
    return { pom, start, end: start, text: line };
  }
  const source = pom.text.slice(element.start, element.end);
  const closing = `${lineEnd}${outer}</${element.name}>`;
  const isSelfClosing = source.endsWith('/>');
  const kept = source.slice(0, isSelfClosing ? -2 : source.lastIndexOf('</')).trimEnd();
  return {
    pom,
    start: element.start + kept.length,
    end: element.end,
    text: (isSelfClosing ? '>' : '') + line + closing,
  };
}

export function lineEndOf({ text }: PomFile): string {
  return /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
}

function render(pom: PomFile, [name, content]: NewElement, indent: string, step: string): string {
  if (typeof content === 'string') return `<${name}>${escaped(content)}</${name}>`;
  if (content.length === 0) return `<${name}/>`;
  const inner = indent + step;
  const lines = [
    `<${name}>`,
    ...content.map((child) => inner + render(pom, child, inner, step)),
    `${indent}</${name.replace(/ .*/, '')}>`,
  ];
  return lines.join(lineEndOf(pom));
}

/** Nothing, if something else stands before that place on its line. */
function indentAt({ text }: PomFile, offset: number): string | undefined {
  return /[\r\n]([ \t]*)$/.exec(text.slice(Math.max(0, offset - 200), offset))?.[1];
}

/** From the first of these that has a child on a line of its own, since a pom may mix tabs and spaces. */
function indentStepOf(pom: PomFile, nearest: XmlElement[]): string {
  const steps = nearest.map(({ start, children: [child] }) => {
    const [outer, inner] = [indentAt(pom, start) ?? '', child && indentAt(pom, child.start)];
    return inner?.startsWith(outer) ? inner.slice(outer.length) : '';
  });
  return steps.find(Boolean) ?? '    ';
}

function escaped(value: string): string {
  return value.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
}
