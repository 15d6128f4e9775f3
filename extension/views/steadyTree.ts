import * as vscode from 'vscode';
import { Owner } from '../owner';

interface TreeSource<T> {
  childrenOf(parent?: T): T[] | Promise<T[]>;
  itemOf(node: T): vscode.TreeItem | Promise<vscode.TreeItem>;
}

/**
 * A view that redraws only the rows that have changed. While the editor redraws a row it does not know that row's node,
 * so a click on one of its buttons comes with no argument; and a running job gives word of a change every second.
 */
export class SteadyTree<T extends object> extends Owner {
  readonly view: vscode.TreeView<T>;
  private readonly changed = this.own(new vscode.EventEmitter<T | undefined>());
  /** What the editor was given, by parent. The top rows are under this tree itself. */
  private readonly children = new WeakMap<object, Promise<T[]>>();
  private readonly items = new WeakMap<T, vscode.TreeItem>();
  /** A source may make new nodes each time, and then only the newest of a row knows its present children. */
  private readonly newest = new WeakMap<T, T>();

  constructor(
    id: string,
    private readonly source: TreeSource<T>,
  ) {
    super();
    const treeDataProvider: vscode.TreeDataProvider<T> = {
      onDidChangeTreeData: this.changed.event,
      getChildren: (parent) => {
        const children = this.childrenOf(parent);
        this.children.set(parent ?? this, children);
        return children;
      },
      getTreeItem: async (node) => {
        const item = await source.itemOf(node);
        this.items.set(node, item);
        return item;
      },
    };
    this.view = this.own(vscode.window.createTreeView(id, { treeDataProvider }));
  }

  /** Something may have changed. */
  readonly update = (): void => {
    // The editor asks a hidden view for nothing until it is shown.
    if (this.view.visible) this.review().catch(() => this.redraw());
    else this.redraw();
  };

  private async childrenOf(parent?: T): Promise<T[]> {
    return this.source.childrenOf(parent && (this.newest.get(parent) ?? parent));
  }

  private async review(parent?: T): Promise<void> {
    const shown = await this.children.get(parent ?? this);
    if (!shown) return;
    const fresh = await this.childrenOf(parent);
    if (fresh.length !== shown.length) return this.redraw(parent);
    for (const [index, node] of shown.entries()) {
      const successor = fresh[index] ?? node;
      const [before, now] = [this.items.get(node), await this.source.itemOf(successor)];
      if (lookOf(before) === lookOf(now)) {
        this.newest.set(node, successor);
        await this.review(node);
      } else if (successor === node && before?.id === now.id) this.redraw(node);
      else return this.redraw(parent);
    }
  }

  private redraw(node?: T): void {
    this.children.delete(node ?? this);
    this.changed.fire(node);
  }
}

/** A command's arguments may be live objects, such as a job. */
function lookOf(item?: vscode.TreeItem): string {
  return JSON.stringify(item ?? null, (key, value: unknown) => (key === 'arguments' ? undefined : value));
}
