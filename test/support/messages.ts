import { readFileSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import ts from 'typescript';
import { packageRoot } from '../../server/packageRoot';

/** The first argument of each call of t() in the product. One that is no plain string has no `text`. */
export function messagesInSource() {
  return globSync('{extension,server}/**/*.{ts,tsx}', { cwd: packageRoot })
    .sort()
    .flatMap((file) => {
      const source = readFileSync(path.join(packageRoot, file), 'utf8');
      if (!source.includes('@vscode/l10n')) return [];
      const messages = [];
      const visit = (node) => {
        if (ts.isCallExpression(node) && ts.isIdentifier(node.expression) && node.expression.text === 't') {
          const [first] = node.arguments;
          messages.push({ file, text: ts.isStringLiteralLike(first) ? first.text : undefined });
        }
        ts.forEachChild(node, visit);
      };
      visit(ts.createSourceFile(file, source, ts.ScriptTarget.Latest));
      return messages;
    });
}
