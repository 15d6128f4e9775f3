import { t } from '@vscode/l10n';
import { asLakelabError, LakelabError } from '../../common/errors';
import { LineIndex } from '../../common/text';
import { childOf, textAt } from '../xml';
import { type Drafts, parentFileOf, type PomFile, type PomReader } from './pomFile';

/** A pom, then those of its parents that are on this disk. */
export type Lineage = [PomFile, ...PomFile[]];

export async function readLineage(file: string, reader: PomReader, drafts: Drafts): Promise<Lineage> {
  const own = await reader.read(file, drafts);
  const lineage: Lineage = [own];
  const atParent = (message: string) => {
    const place = new LineIndex(own.text).positionAt(childOf(own.project, 'parent')?.start ?? 0);
    return new LakelabError('invalid-pom', message, { blame: 'input', place });
  };
  for (let child = own; ;) {
    const parentFile = parentFileOf(child.file, child.project);
    if (!parentFile) return lineage;
    const parent = await reader.read(parentFile, drafts).catch((error: unknown) => {
      throw atParent(t('Mend the parent, {0}, first. {1}', parentFile, asLakelabError(error).message));
    });
    if (textAt(parent.project, 'artifactId') !== textAt(child.project, 'parent/artifactId')) return lineage;
    if (lineage.some((pom) => pom.file === parentFile)) {
      throw atParent(t('The parents form a cycle, at {0}. Remove the <parent> from the topmost pom.', parentFile));
    }
    lineage.push((child = parent));
  }
}
