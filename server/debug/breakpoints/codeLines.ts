import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/java';
import { LineIndex } from '../../common/text';

const BODY = /^(Block|ConstructorBody|SwitchBlock|ClassBody|EnumBodyDeclarations|InterfaceBody)$/;
const NO_CODE = /Comment$|^[{;]$|^SwitchLabel$/;

/**
 * The lines that a breakpoint on this one may stand on, best first. javac gives no code to a comment, a method's
 * header or most lines of a long statement, so those lead to the statement that they belong to, or to the next.
 */
export function codeLinesFor(source: string, line: number): number[] {
  const index = new LineIndex(source);
  const start = index.lineStart(line);
  if (start > source.length) return [];
  const offset = start + (/^[ \t]*/.exec(source.slice(start, start + 400))?.[0].length ?? 0);
  let body: SyntaxNode | null = parser.parse(source).resolveInner(offset, 1);
  while (body && !(BODY.test(body.name) && body.from < offset)) body = body.parent;
  const statement = body && statementIn(body, offset);
  if (!statement) return [line];

  let end = statement.to - 1;
  statement.cursor().iterate(({ name, from }) => {
    if (BODY.test(name)) end = Math.min(end, from);
  });
  const [first, last] = [index.positionAt(statement.from).line, index.positionAt(end).line];
  const lines = Array.from({ length: last - first + 1 }, (_, at) => first + at);
  return [...new Set([line, ...lines.filter((each) => each > line), ...lines.reverse()])];
}

function statementIn(body: SyntaxNode, offset: number): SyntaxNode | undefined {
  let child = body.childAfter(offset);
  while (child && NO_CODE.test(child.name)) child = child.nextSibling;
  const inner = /^(Method|Constructor)Declaration$/.test(child?.name ?? '') && child?.lastChild;
  return inner && BODY.test(inner.name) ? statementIn(inner, inner.from) : (child ?? undefined);
}
