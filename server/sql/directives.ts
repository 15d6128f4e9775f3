import { t } from '@vscode/l10n';
import { LakelabError } from '../common/errors';
import { LineIndex } from '../common/text';
import type { Stack } from '../toolchain/stack';
import { tokens } from './tokens';

/** A comment of the form `-- lakelab: verb arguments`. It is data, and never reaches a shell. */
export interface Directive {
  verb: string;
  argument: string;
  line: number;
  offset: number;
}

export const DIRECTIVE = /^(?:--|\/\/)\s*lakelab\s*[:：]\s*(\S*)(.*)/i;
/** The first is about the file, and the others are about the next statement. */
const VERBS = [
  'stack',
  'expect',
  'wait',
  'take',
  'without',
  'with',
  'main',
  'service',
  'empty',
  'on',
  'otherwise',
  'keep',
];

/** Java's `//` comments are read in the same way. */
export function directivesOf(text: string): Directive[] {
  if (!/lakelab/i.test(text)) return [];
  const lines = new LineIndex(text);
  const directives: Directive[] = [];
  for (const { kind, text: comment, start: offset } of tokens(text)) {
    const [found, verb = '', argument = ''] = (kind === 'comment' && DIRECTIVE.exec(comment)) || [];
    if (!found) continue;
    const directive = {
      verb: verb.toLowerCase(),
      argument: argument.trim(),
      line: lines.positionAt(offset).line,
      offset,
    };
    if (!VERBS.includes(directive.verb)) {
      throw badDirective(directive, t('"{0}" is not known after "lakelab:". Use one of: {1}.', verb, VERBS.join(', ')));
    }
    directives.push(directive);
  }
  return directives;
}

/** The versions in `-- lakelab: stack paimon=1.3.1 flink=1.20.3`. */
export function stackOf(directives: Directive[]): Partial<Stack> {
  const stack: Partial<Stack> = {};
  for (const directive of directives.filter(({ verb }) => verb === 'stack')) {
    for (const pair of directive.argument.replace(/\s*=\s*/g, '=').split(/[\s,]+/)) {
      const [, name, version] = /^(paimon|flink)=(\d[\w.-]*)$/i.exec(pair) ?? [];
      if (!name) throw miswritten(directive, 'stack paimon=2.0.0 flink=2.2.0');
      stack[name.toLowerCase() as keyof Stack] = version;
    }
  }
  return stack;
}

export function miswritten(directive: Directive, example: string): LakelabError {
  return badDirective(directive, t('Write it like this: {0}', `-- lakelab: ${example}`));
}

export function badDirective({ line }: Directive, message: string): LakelabError {
  return new LakelabError('bad-directive', message, { blame: 'input', place: { line } });
}
