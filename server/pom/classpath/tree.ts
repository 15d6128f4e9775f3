const NODE = /^((?:[| ] {2})*)[+\\]- ([^:\s]+:[^:\s]+):/gm;

/** From the text of `dependency:tree`: for each `group:name`, the direct dependency that it hangs under. */
export function parseTree(tree: string): Map<string, string> {
  const via = new Map<string, string>();
  let direct = '';
  for (const [, indent, key = ''] of tree.matchAll(NODE)) {
    if (!indent) direct = key;
    if (!indent || !via.has(key)) via.set(key, direct);
  }
  return via;
}
