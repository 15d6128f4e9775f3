import { t } from '@vscode/l10n';
import { XMLParser } from 'fast-xml-parser';
import { SyntaxValidator } from 'fast-xml-validator';
import { LakelabError } from '../common/errors';
import { readText, type Span } from '../common/text';

/** Its span runs from its opening tag to the end of its closing one. */
export interface XmlElement extends Span {
  name: string;
  /** Its own text, trimmed. */
  text: string;
  children: XmlElement[];
}

type ParsedNode = Record<string, ParsedNode[] | string> & Record<symbol, { startIndex: number; endIndex?: number }>;

const PARSING = {
  preserveOrder: true,
  captureMetaData: true,
  parseTagValue: false,
  ignorePiTags: true,
  // Else it builds the path of every tag as a string.
  jPath: false,
  // It reads &#28246;. It is deprecated, but its successor is in another package.
  htmlEntities: true,
};

/** Made at first use, so that the extension activates without the library. */
let parser: XMLParser | undefined;

export function declaredEncoding(bytes: Buffer): string {
  return /^<\?xml[^>]*encoding\s*=\s*["']([\w-]+)/.exec(bytes.toString('latin1', 0, 200))?.[1] ?? 'utf-8';
}

/** Like Maven, it lets bytes of another encoding pass: they are nearly always in a comment. */
export function readXmlText(file: string): Promise<string> {
  return readText(file, { encodingOf: declaredEncoding, isLenient: true });
}

/** The document, whose child is the root element. It never follows an external entity. */
export function parseXml(text: string): XmlElement {
  parser ??= new XMLParser(PARSING);
  return toElement('', parser.parse(text) as ParsedNode[], 0, text.length);
}

/** As parseXml, which lets tags that do not match pass. This refuses them, and says where. */
export function parseWellFormedXml(text: string): XmlElement {
  try {
    SyntaxValidator.validate(text);
    return parseXml(text);
  } catch (error) {
    const { message, line = 1, col: column } = error as Error & { line?: number; col?: number };
    const said = t('This is not well-formed XML, so Maven cannot read it. {0}', message.slice(0, 300));
    throw new LakelabError('invalid-pom', said, { blame: 'input', place: { line, column } });
  }
}

function toElement(name: string, nodes: ParsedNode[], start = 0, end = start): XmlElement {
  const element: XmlElement = { name, text: '', children: [], start, end };
  const place = XMLParser.getMetaDataSymbol() as symbol;
  for (const node of nodes) {
    for (const key in node) {
      const content = node[key] ?? '';
      if (typeof content === 'string') element.text += content;
      else element.children.push(toElement(key, content, node[place]?.startIndex, node[place]?.endIndex));
    }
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

export function childOf(parent: XmlElement | undefined, name: string): XmlElement | undefined {
  return parent?.children.find((child) => child.name === name);
}

export function textAt(from: XmlElement | undefined, elementPath: string): string | undefined {
  return (elementPath.includes('/') ? all(from, elementPath)[0] : childOf(from, elementPath))?.text;
}
