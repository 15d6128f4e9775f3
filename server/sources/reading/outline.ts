import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/java';
import type { Span } from '../../common/text';

const KINDS = {
  ClassDeclaration: 'class',
  RecordDeclaration: 'class',
  InterfaceDeclaration: 'interface',
  AnnotationTypeDeclaration: 'interface',
  EnumDeclaration: 'enum',
  EnumConstant: 'enumMember',
  ConstructorDeclaration: 'constructor',
  MethodDeclaration: 'method',
  AnnotationTypeElementDeclaration: 'method',
  FieldDeclaration: 'field',
  ConstantDeclaration: 'field',
} as const;

export interface Declaration extends Span {
  kind: (typeof KINDS)[keyof typeof KINDS];
  name: string;
  /** Where the name starts. */
  offset: number;
  /** The types of the parameters, or of a field. */
  detail: string;
  members: Declaration[];
}

export interface ParsedJava {
  text: string;
  root: SyntaxNode;
  declarations: Declaration[];
}

export function parseJava(text: string): ParsedJava {
  const root = parser.parse(text).topNode;
  return { text, root, declarations: declarationsIn(root, text) };
}

export const isType = ({ kind }: Declaration): boolean => ['class', 'interface', 'enum'].includes(kind);

export function childrenOf(node: SyntaxNode | null): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

function declarationsIn(parent: SyntaxNode, text: string): Declaration[] {
  return childrenOf(parent).flatMap((node) => {
    if (/^(?:Class|Interface|Enum|Record|AnnotationType)Body/.test(node.name)) return declarationsIn(node, text);
    const kind = (KINDS as Partial<Record<string, Declaration['kind']>>)[node.name];
    if (!kind) return [];
    const owners = kind === 'field' ? node.getChildren('VariableDeclarator') : [node];
    return owners
      .flatMap((owner) => owner.getChild('Definition') ?? owner.getChild('Identifier') ?? [])
      .filter(({ from, to }) => from < to)
      .map(({ from, to }) => ({
        kind,
        name: text.slice(from, to),
        offset: from,
        start: node.from,
        end: node.to,
        detail: kind === 'field' ? typeIn(node, text) : parametersOf(node, text),
        members: declarationsIn(node, text),
      }));
  });
}

function parametersOf(node: SyntaxNode, text: string): string {
  const list = node.getChild('FormalParameters');
  const types = childrenOf(list)
    .filter(({ name }) => name.endsWith('Parameter'))
    .map((parameter) => typeIn(parameter, text) + (parameter.name === 'SpreadParameter' ? '...' : ''));
  return list ? `(${types.join(', ')})` : '';
}

function typeIn(node: SyntaxNode, text: string): string {
  const type = childrenOf(node).find(({ name }) => /Type(?:Name)?$/.test(name));
  return type ? text.slice(type.from, type.to).replace(/\s+/g, ' ') : '';
}
