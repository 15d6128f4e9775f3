import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { type Place, places } from '../../server/debug/places';

/** The places that are ticked have their function breakpoints, and the others lose theirs. */
export async function breakAt(): Promise<void> {
  const setAt = ({ methods }: Place) =>
    vscode.debug.breakpoints.filter(
      (each) => each instanceof vscode.FunctionBreakpoint && methods.includes(each.functionName),
    );
  const items = places().map((place) => ({
    place,
    label: place.name,
    description: place.about,
    detail: place.methods.join(', '),
    picked: setAt(place).some(({ enabled }) => enabled),
  }));
  const chosen = await vscode.window.showQuickPick(items, {
    title: t('Break at…'),
    placeHolder: t('Tick where the debugger should stop in Paimon'),
    canPickMany: true,
    matchOnDescription: true,
  });
  if (!chosen) return;
  const changed = items.filter((item) => item.picked !== chosen.includes(item));
  vscode.debug.removeBreakpoints(changed.flatMap(({ place }) => setAt(place)));
  const added = changed.filter(({ picked }) => !picked).flatMap(({ place }) => place.methods);
  vscode.debug.addBreakpoints(added.map((method) => new vscode.FunctionBreakpoint(method)));
}
