import { t } from '@vscode/l10n';
import { LakelabError } from '../../common/errors';
import { LineIndex } from '../../common/text';
import { childOf } from '../xml';
import type { Located, PomFile } from './pomFile';

const REFERENCE = /\$\{([^${}]+)\}/g;
const DEEPEST = 100;
const LONGEST = 10_000;

/** A module's properties, with the elements that define them. */
export class Properties {
  readonly definitions = new Map<string, Located>();
  private readonly values = new Map<string, string>();

  /** Of two sections that define a property, the first wins. */
  constructor(
    private readonly own: PomFile,
    sections: Located[],
  ) {
    for (const { pom, element } of sections.toReversed()) {
      for (const property of childOf(element, 'properties')?.children ?? []) {
        this.definitions.set(property.name, { pom, element: property });
      }
    }
    const parent = childOf(own.project, 'parent');
    for (const name of ['groupId', 'artifactId', 'version']) {
      const [element, ofParent] = [childOf(own.project, name) ?? childOf(parent, name), childOf(parent, name)];
      if (element) this.definitions.set(`project.${name}`, { pom: own, element });
      if (ofParent) this.definitions.set(`project.parent.${name}`, { pom: own, element: ofParent });
    }
  }

  /** A reference to a property that is not defined stays as it is. */
  fill(text: string, within: string[] = []): string {
    if (!text.includes('${')) return text;
    return text
      .replace(REFERENCE, (reference, name: string) => this.valueOf(name, within) ?? reference)
      .slice(0, LONGEST);
  }

  private valueOf(name: string, within: string[]): string | undefined {
    const definition = this.definitions.get(name);
    if (!definition || this.values.has(name)) return this.values.get(name);
    if (within.includes(name) || within.length > DEEPEST) throw this.cycle(name, definition);
    this.values.set(name, this.fill(definition.element.text, [...within, name]));
    return this.values.get(name);
  }

  private cycle(name: string, { pom, element }: Located): LakelabError {
    const message = t('The property {0} is defined through itself, so Maven refuses this pom. Give it a value.', name);
    const at = pom === this.own ? element : childOf(this.own.project, 'parent');
    const place = new LineIndex(this.own.text).positionAt(at?.start ?? 0);
    return new LakelabError('invalid-pom', message, { blame: 'input', place });
  }
}
