import type { Incident, Line } from './log';

/** How one kind of failure shows in a log, and what it means. */
export interface Signature {
  /** The same as that of the pom rule that mends it, where there is one. */
  code: string;
  /** One of these two must match a line. */
  text?: RegExp;
  missingClass?: RegExp;
  /** A frame of the same incident must match this too. */
  frame?: RegExp;
  when?: (line: Line, incident: Incident) => boolean;
  /** `harmless`: it looks bad and is not. `hint`: a wrapper, which counts only if the trace was cut off below it. */
  weight?: 'harmless' | 'hint';
  /** The cause and the next step. It gets the groups of the pattern. */
  explain: (...groups: string[]) => string;
}

export const onlyLogged = (_: Line, { isOnlyLogged }: Incident): boolean => isOnlyLogged;
