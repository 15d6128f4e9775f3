import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { packageOf, simpleNameOf } from '../../server/sources/names';
import { ClassSearch } from '../../server/sources/reading/classSearch';
import type { Spot } from '../../server/sources/reading/mentions';
import type { Shelf } from '../../server/sources/shelves';

type Classes = ReadonlyMap<string, Shelf>;

export interface Choice extends Spot {
  className: string;
}

const MOST_SHOWN = 100;
const searches = new WeakMap<Classes, ClassSearch>();

export function searchOf(classes: Classes): ClassSearch {
  const search = searches.get(classes) ?? new ClassSearch(classes.keys());
  searches.set(classes, search);
  return search;
}

/** It takes typing while the classes are still being listed. `#method` or `:line` may follow the name. */
export async function pickClass(listing: Promise<Classes>, typed = ''): Promise<Choice | undefined> {
  const picker = vscode.window.createQuickPick<vscode.QuickPickItem & Choice>();
  // The editor would sort by name, and Paimon's classes would not come first.
  Object.assign(picker, { sortByLabel: false, value: typed, busy: true });
  picker.placeholder = t('A class, such as FileStoreCommitImpl, FSCI or MergeTreeWriter#write');

  const fill = (classes: Classes) => {
    const [, query = '', method, line] = /^([^#:]*)(?:#([^:(\s]+))?(?::(\d+))?/.exec(picker.value) ?? [];
    picker.busy = false;
    picker.items = (query.trim() ? searchOf(classes).find(query, MOST_SHOWN) : []).map((className) => ({
      label: simpleNameOf(className).replaceAll('$', '.'),
      description: `${packageOf(className)} · ${classes.get(className)?.label ?? ''}`,
      alwaysShow: true,
      className,
      method,
      line: line ? Number(line) : undefined,
    }));
  };

  try {
    return await new Promise((resolve, reject) => {
      picker.onDidAccept(() => picker.selectedItems[0] && resolve(picker.selectedItems[0]));
      picker.onDidHide(() => resolve(undefined));
      picker.show();
      listing.then((classes) => {
        picker.onDidChangeValue(() => fill(classes));
        fill(classes);
      }, reject);
    });
  } finally {
    picker.dispose();
  }
}
