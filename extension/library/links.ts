import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { simpleNameOf } from '../../server/sources/names';
import { type Mention, mentionsIn } from '../../server/sources/reading/mentions';
import { SCHEME as TEXT_PAGES } from '../views/textPages';

/** The editor asks again whenever a log grows. Of a longer one, the end has the links. */
const MOST_CHARACTERS = 2_000_000;

const LOGS: vscode.DocumentFilter[] = [
  { language: 'log' },
  { scheme: TEXT_PAGES },
  { scheme: 'output', pattern: '**/*lakelab*' },
];

/** A link is made from the text alone. No classpath is resolved until one is followed. */
export function registerLinks(): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.languages.registerDocumentLinkProvider(LOGS, { provideDocumentLinks }),
    vscode.window.registerTerminalLinkProvider({
      provideTerminalLinks: ({ line }) => mentionsIn(line).map((mention) => new ClassLink(mention)),
      handleTerminalLink: ({ mention }: ClassLink) =>
        vscode.commands.executeCommand('lakelab.openClass', ...argumentsOf(mention)),
    }),
  );
}

function provideDocumentLinks(document: vscode.TextDocument): vscode.DocumentLink[] {
  const text = document.getText();
  const skipped = Math.max(0, text.length - MOST_CHARACTERS);
  return mentionsIn(text.slice(skipped)).map((mention) => {
    const range = new vscode.Range(
      document.positionAt(skipped + mention.start),
      document.positionAt(skipped + mention.end),
    );
    const query = JSON.stringify(argumentsOf(mention));
    const link = new vscode.DocumentLink(
      range,
      vscode.Uri.from({ scheme: 'command', path: 'lakelab.openClass', query }),
    );
    link.tooltip = tooltipOf(mention);
    return link;
  });
}

class ClassLink extends vscode.TerminalLink {
  constructor(readonly mention: Mention) {
    super(mention.start, mention.end - mention.start, tooltipOf(mention));
  }
}

const argumentsOf = ({ className, line, method }: Mention) => [className, { line, method }];

const tooltipOf = ({ className }: Mention) => t('Open {0}', simpleNameOf(className));
