import { t } from '@vscode/l10n';
import { formatDatum } from '../../tables/datum';
import type { Result } from '../expressions/evaluate';
import { ifFailsWith } from '../jdwp/commands';
import { simpleName } from '../jdwp/signatures';
import type { Frame } from '../jdwp/threads';
import { asObject, JavaObject, type Value } from '../jdwp/values';
import { type Contents, contentsOf } from './collections';
import headlines from './headlines.json';
import { kindText, rowOf } from './rows';
import { type Column, type Role, roleOf, RowTypes } from './rowTypes';
import { literalText, quoted, scalarText } from './scalars';
import { readDataFields } from './sqlTypes';

/** A value as people read it. */
export interface Shown {
  text: string;
  type?: string;
  named?: () => Promise<Child[]>;
  indexed?: { count: number; page(start: number, count: number): Promise<Child[]> };
}

export interface Child extends Shown {
  name: string;
  /** What an expression for its parent needs at its end to mean it, if it can be written. */
  suffix?: string;
}

const HEADLINES: Record<string, string[] | undefined> = headlines;
const PARTS_IN_A_LINE = 5;
const LONGEST_TEXT = 10_000;
const LONGEST_PART = 400;

const cut = (text: string, length: number) => (text.length > length ? `${text.slice(0, length)}…` : text);
const cellText = ({ datum, type }: Column) => formatDatum(datum, type, quoted);

/** Shows the values of one frame. It only reads fields, so it cannot change or hang the program. */
export class Presenter {
  private readonly rowTypes: RowTypes;

  /** `depth` is how many objects deep one line of text goes. */
  constructor(
    readonly frame: Frame,
    private readonly depth = 1,
  ) {
    this.rowTypes = new RowTypes(frame);
  }

  async locals(): Promise<Child[]> {
    const [locals, self] = await Promise.all([this.frame.locals(), this.frame.thisObject()]);
    return this.children([...locals, ...(self ? [['this', self] as const] : [])], 'unknown');
  }

  /** The name, or the last one of an expression, tells what kind of row this may be. */
  show(value: Result, name = ''): Promise<Shown> {
    const role = name.split('.').reduce<Role>((outer, part) => roleOf(part, outer), 'unknown');
    return this.present(value, role, this.depth);
  }

  /** As `show`, but a string goes without its quotes. */
  async plainText(value: Result, name?: string): Promise<string> {
    if (typeof value === 'string') return value;
    return value instanceof JavaObject && value.isString ? value.text() : (await this.show(value, name)).text;
  }

  private async present(value: Result, role: Role, depth: number): Promise<Shown> {
    if (value === null) return { text: 'null' };
    if (typeof value === 'string') return { text: cut(quoted(value), LONGEST_TEXT), type: 'String' };
    if (!(value instanceof JavaObject)) return { text: literalText(value) };
    const collected = { text: t('(collected as garbage)') };
    return this.presentObject(value, role, depth).catch(ifFailsWith(['INVALID_OBJECT'], collected));
  }

  private async presentObject(object: JavaObject, role: Role, depth: number): Promise<Shown> {
    const className = (await object.type()).name;
    const type = simpleName(className);
    const named = async () => this.children(Object.entries(await object.fields()), role);
    const scalar = await scalarText(object);
    if (scalar !== undefined) {
      const isLeaf = object.isString || /^java\.(lang\.[A-Z][a-z]+|math\..*)$/.test(className);
      return {
        text: cut(scalar, LONGEST_TEXT),
        type,
        named: isLeaf && !/Exception|Error/.test(type) ? undefined : named,
      };
    }
    const contents = await contentsOf(object);
    if (contents) return { type, ...(await this.presentContents(contents, role, depth)) };
    const row = await rowOf(object);
    if (!row) return { text: await this.headline(object, type, role, depth), type, named };

    const columns = await this.rowTypes.columnsOf(row, role);
    const kind = role === 'key' || role === 'partition' || depth < 0 ? '' : `${row.kind ?? ''} `;
    if (!columns)
      return { text: kind + t('({0} fields, of types that are not in reach here)', row.arity), type, named };
    const parts = columns.map((column) => (column.name ? `${column.name}=` : '') + cut(cellText(column), LONGEST_PART));
    const children = columns.map((column, at) => ({
      name: column.name ?? String(at),
      text: cut(cellText(column), LONGEST_TEXT),
      type: column.type.root,
    }));
    const raw = { name: t('[fields]'), suffix: '', text: type, named };
    return {
      text: cut(`${kind}(${parts.join(', ')})`, LONGEST_TEXT),
      type,
      named: () => Promise.resolve([...children, raw]),
    };
  }

  private async presentContents(contents: Contents, role: Role, depth: number): Promise<Shown> {
    const { size, isMap } = contents;
    // The key of a map says nothing of primary keys.
    const keyText = async (key: Value = null) => (await this.present(key, 'unknown', -1)).text;
    const page = async (start: number, count: number, deep = this.depth) =>
      Promise.all(
        (await contents.page(start, count)).map(async ({ key, value }, at) => ({
          name: isMap ? cut(await keyText(key), LONGEST_PART) : `[${start + at}]`,
          suffix: isMap ? undefined : `[${start + at}]`,
          ...(await this.present(value, role, deep)),
        })),
      );
    const first = depth < 0 ? [] : await page(0, PARTS_IN_A_LINE, depth - 1);
    const parts = first.map(({ name, text }) => (isMap ? `${name}=` : '') + cut(text, LONGEST_PART));
    if (size > parts.length) parts.push('…');
    const [open, close] = isMap ? '{}' : '[]';
    const count = size > Math.min(1, first.length) ? `(${size}) ` : '';
    return { text: `${count}${open}${parts.join(', ')}${close}`, indexed: size ? { count: size, page } : undefined };
  }

  /** The fields that say most, for the classes that we know, and else the first few that are set. */
  private async headline(object: JavaObject, type: string, role: Role, depth: number): Promise<string> {
    const name = type.replace(/^Pojo/, '');
    const chosen = HEADLINES[name];
    if (depth < (chosen ? -1 : 0)) return name;
    const fields = await object.fields();
    if (name === 'RowType')
      return `ROW<${(await readDataFields(fields.fields)).map((each) => `${each.name} ${each.type.root}`).join(', ')}>`;
    if (name === 'Optional')
      return fields.value ? `Optional ${(await this.present(fields.value, role, depth)).text}` : 'Optional.empty';
    const set = Object.keys(fields).filter((field) => fields[field] && !field.includes('$'));
    const shown = chosen?.filter((field) => field in fields) ?? set.slice(0, PARTS_IN_A_LINE);
    const part = async (field: string) => {
      const value = fields[field] ?? null;
      if (field === 'valueKind') return (await kindText(value)) ?? 'null';
      // A KeyValue's own kind is the one that counts, so its rows go without theirs.
      const { text } = await this.present(
        value,
        roleOf(field, role),
        name === 'KeyValue' ? -1 : depth - (chosen && asObject(value) ? 1 : 2),
      );
      return `${field}=${cut(text, LONGEST_PART)}`;
    };
    const parts = await Promise.all(shown.map(part));
    return parts.length > 0
      ? `${name} {${[...parts, ...(!chosen && set.length > shown.length ? ['…'] : [])].join(', ')}}`
      : name;
  }

  private children(values: (readonly [string, Value | undefined])[], outer: Role): Promise<Child[]> {
    return Promise.all(
      values.map(async ([name, value = null]) => ({
        name,
        suffix: `.${name}`,
        ...(await this.present(value, roleOf(name, outer), this.depth)),
      })),
    );
  }
}
