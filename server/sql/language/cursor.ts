import { splitStatements } from '../split';
import { type Analysis, analyse } from './analysis';
import { Scope } from './scope';

/** The statement that an offset is in or would continue, and all that is known there. */
export interface Cursor extends Analysis {
  scope: Scope;
  /** Of the statement, in the script. */
  start: number;
  /** In the statement. */
  at: number;
}

export function cursorAt(script: string, offset: number, workspace: string): Cursor {
  const scope = new Scope(workspace);
  for (const { text, start, end } of splitStatements(script).flatMap((each) => each.members ?? each)) {
    if (start > offset) break;
    const isOpen = end === start + text.length;
    if (offset < end || isOpen) return { ...analyse(text), scope, start, at: offset - start };
    scope.advance(text, analyse(text));
  }
  return { ...analyse(''), scope, start: offset, at: 0 };
}
