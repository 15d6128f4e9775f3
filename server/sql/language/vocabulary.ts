import { closest, distance } from 'fastest-levenshtein';
import { fingerprint } from '../../common/cache';
import type { Task } from '../../common/task';
import type { CheckEngines } from '../../engine/checkEngine';
import { libraryOf } from '../../sources/library';
import { jarsOf } from '../../toolchain/artifacts';
import type { Runtime } from '../../toolchain/runtime';

export interface OptionInfo {
  key: string;
  /** Older spellings. */
  otherKeys?: string[];
  description?: string;
  defaultValue?: string;
  /** The simple name of a Java class, or `Enum` or `List`. */
  type?: string;
  values?: string[];
  isDeprecated?: boolean;
  /** Where it is declared. */
  className?: string;
  field?: string;
}

interface Factory {
  kind: 'catalog' | 'connector' | 'format' | 'other';
  identifier: string;
  options: OptionInfo[];
}

export interface ProcedureArgument {
  name: string;
  type: string;
  isOptional: boolean;
}

interface Description {
  options: OptionInfo[];
  factories: Factory[];
  procedures: Record<string, ProcedureArgument[]>;
  functions: string[];
}

const DECLARES_OPTIONS =
  /^org\.apache\.(flink|paimon|fluss|iceberg)\.(?!.*\bshaded?\.)[\w.]*(Options|\.TableProperties)$/;

/** By the classes that declare them. */
const GROUPS = {
  paimonTable: /^org\.apache\.paimon\.(?!.*Catalog)/,
  paimonCatalog: /^org\.apache\.paimon\..*Catalog/,
  icebergTable: /^org\.apache\.iceberg\.(TableProperties|flink\.Flink(Read|Write)Options)/,
  flussTable: /^org\.apache\.fluss\./,
  settings: /^org\.apache\.flink\.(configuration|table\.api\.config|streaming\.api\.environment)\./,
};

export type OptionGroup = keyof typeof GROUPS;

/** The options, connectors, procedures and functions of one classpath, as its own jars describe them. */
export class Vocabulary {
  readonly procedures: Description['procedures'];
  readonly functions: string[];
  private readonly groups = new Map<OptionGroup, OptionInfo[]>();

  constructor(private readonly description: Description) {
    this.procedures = description.procedures;
    this.functions = description.functions.filter((name) => /^[a-z]\w*$/i.test(name));
    for (const option of description.factories.flatMap(({ options }) => options)) {
      const same = description.options.filter(({ key }) => key === option.key);
      const { className, field } = same.find((each) => each.description === option.description) ?? {};
      Object.assign(option, { className, field });
    }
  }

  static async of(runtime: Runtime, engines: CheckEngines, task: Task): Promise<Vocabulary> {
    const entry = { kind: 'vocabularies', key: fingerprint([runtime.runner.file, ...jarsOf(runtime.artifacts)]) };
    const description = await runtime.tools.cache.get(entry, task, async () => {
      const classes = [...(await libraryOf(runtime, []).classNames(task)).keys()].filter((name) =>
        DECLARES_OPTIONS.test(name),
      );
      return { value: (await (await engines.get(runtime)).request('describe', { classes })) as Description };
    });
    return new Vocabulary(description);
  }

  group(name: OptionGroup): OptionInfo[] {
    const found =
      this.groups.get(name) ?? this.description.options.filter(({ className = '' }) => GROUPS[name].test(className));
    this.groups.set(name, found);
    return found;
  }

  identifiers(kind: Factory['kind']): string[] {
    return [
      ...new Set(this.description.factories.filter((each) => each.kind === kind).map(({ identifier }) => identifier)),
    ];
  }

  /** A source and a sink may be two factories of one name. */
  optionsOf(kind: Factory['kind'], identifier: string): OptionInfo[] {
    return this.description.factories
      .filter((each) => each.kind === kind && each.identifier === identifier)
      .flatMap(({ options }) => options);
  }
}

/** The one that was most likely meant, if any is near enough. */
export function nearest(typed: string, known: string[]): string | undefined {
  const plain = typed.trim().toLowerCase();
  const lower = known.map((each) => each.toLowerCase());
  const best = closest(plain, ['', ...lower]);
  return distance(plain, best) <= Math.max(2, plain.length / 3) ? known[lower.indexOf(best)] : undefined;
}
