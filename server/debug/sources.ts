import { t } from '@vscode/l10n';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { LakelabError } from '../common/errors';
import type { Task } from '../common/task';
import { readText } from '../common/text';
import { nameForJavac, sourceRoot } from '../java/loneFile';
import { outlineJava } from '../java/source';
import type { Library } from '../sources/library';
import type { Location } from './jdwp/classes';

export interface SourcePlace {
  file: string;
  line: number;
  /** Which jar it is of, unless it is the user's own. */
  label?: string;
}

export interface SourceFile {
  text: string;
  /** The top-level classes in it. */
  classNames: string[];
  compiledLines: (shownLine: number) => number[];
}

/** Between the classes in a JVM and the files that they were made from: the user's, and then the library's. */
export class DebugSources {
  private readonly roots: string[];
  /** A lone file need not be named after its class, nor lie in the folder of its package. */
  private readonly program?: { file: string; compiledAs: string };

  constructor(
    readonly library: Library,
    sourceFolders: string[],
    main?: { file: string; text: string },
  ) {
    const { packageName = '' } = outlineJava(main?.text ?? '');
    this.roots = main ? [sourceRoot(main.file, packageName), ...sourceFolders] : sourceFolders;
    this.program = main && {
      file: main.file,
      compiledAs: path.join(...packageName.split('.'), nameForJavac(main.file, main.text)),
    };
  }

  /** Undefined for generated code. */
  async placeOf(location: Location, task: Task): Promise<SourcePlace | undefined> {
    const { owner } = location.method;
    const [line, fileName] = await Promise.all([location.line(), owner.sourceFile()]);
    if (line === undefined || !fileName) return undefined;
    const relative = path.join(...owner.name.split('.').slice(0, -1), path.basename(fileName));
    const own =
      relative === this.program?.compiledAs
        ? this.program.file
        : this.roots.map((root) => path.join(root, relative)).find(existsSync);
    if (own) return { file: own, line };
    const source = await this.library.sourceOf(owner.name, task);
    return source && { file: source.file, line: source.shownLine(line), label: source.label };
  }

  /** A decompiler puts on one line what the compiler saw as several. */
  async isRestOfLine(start: Location, next: Location, task: Task): Promise<boolean> {
    if (start.method !== next.method || (await start.line()) === (await next.line())) return false;
    const [from, to] = await Promise.all([start, next].map((each) => this.placeOf(each, task).catch(() => undefined)));
    return from !== undefined && from.line === to?.line;
  }

  async fileAt(file: string, task: Task): Promise<SourceFile> {
    const source = await this.library.sourceAt(file, task);
    if (source === 'other-version') {
      const message = t('This source is of another version than the one that runs. Open the class again.');
      throw new LakelabError('other-version', message, { blame: 'input' });
    }
    const text = await readText(source?.file ?? file, { isLenient: true });
    const { packageName, topLevelClasses } = outlineJava(text);
    const declared = topLevelClasses.map((name) => (packageName ? `${packageName}.${name}` : name));
    return {
      text,
      classNames: [...new Set([...(source ? [source.className] : []), ...declared])],
      compiledLines: (line) => source?.compiledLines(line) ?? [line],
    };
  }
}
