import { existsSync } from 'node:fs';
import path from 'node:path';
import { type Cache, stamp } from '../common/cache';
import type { Jdk } from '../toolchain/jdk';
import type { SourceRecord } from './classSource';
import { folderName, libraryFile, writeOnce } from './libraryFiles';
import { classAt, sourceEntryOf } from './names';
import { readZip } from './zip';

/** The JDK's own lib/src.zip, which not every JDK has. */
export class JdkSources {
  private readonly zip: string;
  private readonly label: string;
  private entries?: Promise<Map<string, string>>;

  constructor(
    private readonly cache: Cache,
    jdk: Jdk,
  ) {
    this.zip = path.join(jdk.home, 'lib', 'src.zip');
    this.label = `JDK ${jdk.version}`;
  }

  get folder(): string {
    return folderName(this.label, [this.zip, stamp(this.zip)]);
  }

  async has(className: string): Promise<boolean> {
    return (await (this.entries ??= this.list())).has(className);
  }

  async sourceOf(className: string): Promise<SourceRecord | undefined> {
    const entry = (await (this.entries ??= this.list())).get(className);
    if (!entry) return undefined;
    const file = libraryFile(this.cache, this.folder, sourceEntryOf(className));
    if (!existsSync(file)) await writeOnce(file, (await readZip(this.zip, (name) => name === entry)).get(entry) ?? '');
    return { className, file, origin: 'sources', label: this.label };
  }

  private async list(): Promise<Map<string, string>> {
    const entries = new Map<string, string>();
    await readZip(this.zip, (entry) => {
      // Each module has a folder, such as java.base.
      entries.set(classAt(entry.replace(/^\w+\.[\w.]+\//, '')), entry);
      return false;
    }).catch(() => undefined);
    return entries;
  }
}
