import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { glob } from 'tinyglobby';
import { packageRoot } from '../../packageRoot';
import { readLineage } from '../model/lineage';
import { declaredIn, type Module, moduleOf } from '../model/module';
import type { Drafts, PomReader } from '../model/pomFile';
import { changeJavaRelease, mergeServiceFiles, silence } from './buildEdits';
import type { Change } from './change';
import { banishArtifact, changeScope, moveLast, requireArtifact } from './dependencyEdits';
import { changeName, changeVersion } from './versionEdits';
import { applyEdits, type Edit, lineEndOf, remove } from './xmlEdits';

export interface Rewrite {
  file: string;
  /** Absent for a new file. */
  before?: string;
  after: string;
}

/** A module's files as fixes change them, step by step. Nothing is written. */
export class Draft {
  private readonly files = new Map<string, Rewrite>();

  constructor(
    private readonly file: string,
    private readonly reader: PomReader,
    private readonly drafts: Drafts,
  ) {}

  get rewrites(): Rewrite[] {
    return [...this.files.values()].filter(({ before, after }) => before !== after);
  }

  async module(): Promise<Module> {
    return moduleOf(
      await readLineage(this.file, this.reader, (file) => this.files.get(file)?.after ?? this.drafts(file)),
    );
  }

  async apply(changes: Change[]): Promise<void> {
    for (const change of changes) {
      const module = await this.module();
      if (change.type === 'addLogConfiguration') await this.addLogConfiguration(module);
      else this.edit(editsFor(module, change));
    }
  }

  private edit(edits: Edit[]): void {
    for (const pom of new Set(edits.map((edit) => edit.pom))) {
      const after = applyEdits(
        pom.text,
        edits.filter((edit) => edit.pom === pom),
      );
      this.files.set(pom.file, { file: pom.file, before: this.files.get(pom.file)?.before ?? pom.text, after });
    }
  }

  private async addLogConfiguration({ pom }: Module): Promise<void> {
    const resources = path.join(path.dirname(pom.file), 'src', 'main', 'resources');
    if ((await glob('log4j2.*', { cwd: resources })).length > 0) return;
    const template = await readFile(path.join(packageRoot, 'media', 'project', 'log4j2.properties'), 'utf8');
    const file = path.join(resources, 'log4j2.properties');
    this.files.set(file, { file, after: template.replaceAll('\n', lineEndOf(pom)) });
  }
}

function editsFor(module: Module, change: Exclude<Change, { type: 'addLogConfiguration' }>): Edit[] {
  const declared = 'key' in change ? declaredIn(module, change.key) : undefined;
  switch (change.type) {
    case 'require':
      return requireArtifact(module, change);
    case 'banish':
      return banishArtifact(module, change.key, change.via);
    case 'replace':
      if (!declared) return [];
      if (change.name !== declared.name && declaredIn(module, `${declared.group}:${change.name}`))
        return [remove(declared)];
      return [...changeName(module, declared, change.name), ...changeVersion(module, declared, change.version)];
    case 'moveLast':
      return moveLast(module, change.key);
    case 'setScope':
      return declared ? changeScope(declared, change.scope) : [];
    case 'setJavaRelease':
      return changeJavaRelease(module, change.from, change.to);
    case 'mergeServiceFiles':
      return mergeServiceFiles(module);
    case 'silence':
      return silence(module, change.code);
  }
}
