// What the editor and the language server agree on, beyond the protocol.

import type { Toolchain } from '../toolchain/toolchain';

/** Sent as the initialization options. */
export interface ServerSettings {
  tools?: Omit<Toolchain, 'cache'>;
  /** False in an untrusted workspace: only the text is checked then. */
  mayRunMaven?: boolean;
}

/**
 * Applies a fix to a pom, and answers whether that changed anything. The arguments are the pom's URI, and then
 * a fix, or the code of a finding, or nothing for all findings.
 */
export const FIX_POM = 'lakelab.applyPomFix';

export const DIAGNOSTIC_SOURCE = 'Lakelab';
