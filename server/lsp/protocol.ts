// What the editor and the language server agree on, beyond the protocol.

import type { Stack } from '../toolchain/stack';
import type { Toolchain } from '../toolchain/toolchain';

/** Sent as the initialization options. */
export interface ServerSettings {
  tools?: Omit<Toolchain, 'cache'>;
  /** False in an untrusted workspace: only the text is checked then. */
  mayRunMaven?: boolean;
  /** False in an untrusted workspace: scripts get only the findings that need no jars. */
  mayRunJava?: boolean;
  stack?: Partial<Stack>;
  checkouts?: string[];
}

/**
 * Applies a fix to a pom, and answers whether that changed anything. The arguments are the pom's URI, and then
 * a fix, or the code of a finding, or nothing for all findings.
 */
export const FIX_POM = 'lakelab.applyPomFix';

/** A notification: tables on disk may have come or gone. */
export const WAREHOUSES_CHANGED = 'lakelab/warehousesChanged';

export const DIAGNOSTIC_SOURCE = 'Lakelab';
