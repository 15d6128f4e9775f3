import { isatty } from 'node:tty';
import { createColors } from 'picocolors';

/** Only for a terminal. Left to itself, picocolors also colours a pipe on Windows and wherever CI is set. */
export const colours = createColors(isatty(1) && process.stdout.hasColors());
