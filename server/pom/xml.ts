import { XMLParser } from 'fast-xml-parser';
import { readText } from '../common/text';

export interface XmlElement {
  name: string;
  /** Its own text, trimmed. */
  text: string;
  children: XmlElement[];
}

type ParsedNode = Record<string, ParsedNode[] | string>;

// eslint-disable-next-line @typescript-eslint/no-deprecated -- It reads &#28246;, and its successor is in another package.
const parser = new XMLParser({ preserveOrder: true, parseTagValue: false, ignorePiTags: true, htmlEntities: true });

export function readXmlText(file: string): Promise<string> {
  return readText(
    file,
    (bytes) => /^<\?xml[^>]*encoding\s*=\s*["']([\w-]+)/.exec(bytes.toString('latin1', 0, 200))?.[1] ?? 'utf-8',
  );
}

/** The document, whose child is the root element. */
export function parseXml(text: string): XmlElement {
  return toElement('', parser.parse(text) as ParsedNode[]);
}

function toElement(name: string, nodes: ParsedNode[]): XmlElement {
  const element: XmlElement = { name, text: '', children: [] };
  for (const [key, content] of nodes.flatMap((node) => Object.entries(node))) {
    if (typeof content === 'string') element.text += content;
    else element.children.push(toElement(key, content));
  }
  return element;
}

/** Every element at a path such as `modules/module`. */
export function all(from: XmlElement | undefined, elementPath: string): XmlElement[] {
  return elementPath
    .split('/')
    .reduce(
      (found, name) => found.flatMap((element) => element.children.filter((child) => child.name === name)),
      from ? [from] : [],
    );
}

export function textAt(from: XmlElement | undefined, elementPath: string): string | undefined {
  return all(from, elementPath)[0]?.text;
}
