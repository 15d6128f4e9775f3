import { t } from '@vscode/l10n';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { stamp } from '../../common/cache';
import { LakelabError } from '../../common/errors';
import { refuseIfTooLarge } from '../../common/text';
import { childOf, parseWellFormedXml, readXmlText, textAt, type XmlElement } from '../xml';

export interface PomFile {
  file: string;
  text: string;
  project: XmlElement;
}

/** An element, and the pom that it is in. */
export interface Located {
  pom: PomFile;
  element: XmlElement;
}

/** The text of a file where that differs from the disk: in an editor, or part-way through a fix. */
export type Drafts = (file: string) => string | undefined;

/** Reads poms, and parses each text only once. */
export class PomReader {
  private readonly known = new Map<string, { version: string; pom: PomFile }>();

  async read(file: string, drafts: Drafts): Promise<PomFile> {
    const draft = drafts(file);
    const version = draft ?? stamp(file);
    const known = this.known.get(file);
    if (known?.version === version) return known.pom;
    const pom = parsePom(file, draft ?? (await readXmlText(file)));
    this.known.set(file, { version, pom });
    return pom;
  }
}

function parsePom(file: string, text: string): PomFile {
  refuseIfTooLarge(file, text.length);
  const project = childOf(parseWellFormedXml(text), 'project');
  if (project) return { file, text, project };
  throw new LakelabError('invalid-pom', t('A pom is one <project> element, and this file has none.'), {
    blame: 'input',
  });
}

/** The pom at a folder or file that another pom names, if it is there. */
export function pomAt(from: string, relative: string): string | undefined {
  const place = path.resolve(path.dirname(from), relative.replaceAll('\\', '/'));
  return [place.endsWith('.xml') ? place : path.join(place, 'pom.xml')].find(existsSync);
}

/** Where Maven looks for the parent before it looks in a repository. */
export function parentFileOf(file: string, project: XmlElement | undefined): string | undefined {
  const relative = childOf(project, 'parent') && (textAt(project, 'parent/relativePath') ?? '..');
  return relative ? pomAt(file, relative) : undefined;
}
