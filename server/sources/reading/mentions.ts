import type { Span } from '../../common/text';

/** A place in a class. The line is that of the class file, as a trace has it, and wins over the method. */
export interface Spot {
  line?: number;
  method?: string;
}

export interface Mention extends Span, Spot {
  /** A binary name; or a simple one, where a log leaves the package out. */
  className: string;
}

const FRAME = String.raw`(?<framed>[\w$]+(?:\.[\w$]+)*)(?:\/[\dx][\da-fx]*)?\.(?<method>[\w$]+|<\w+>)\((?:[\w$]+\.\w+(?::(?<line>\d{1,6}))?|Unknown Source|Native Method)\)`;
const QUALIFIED = String.raw`(?<qualified>(?:[a-z][a-z\d_]*\.){2,}[A-Z][\w$]*)`;
/** As our own log has it: `INFO FileStoreCommitImpl - `. */
const LOGGER = String.raw`(?<=\b(?:TRACE|DEBUG|INFO|WARN|ERROR) {1,2})(?<logger>[A-Z][\w$]+)(?= +(?:\[\] )?- )`;
const MENTION = new RegExp(String.raw`(?<![\w$.])(?:(?<=\bat (?:\S{0,200}\/)?)${FRAME}|${QUALIFIED}|${LOGGER})`, 'g');

/** The classes that a log or a trace names. It does not know which of them exist. */
export function mentionsIn(text: string): Mention[] {
  return Array.from(text.matchAll(MENTION)).flatMap(({ 0: found, index, groups = {} }) => {
    const { framed, qualified, logger, method, line } = groups;
    // Flink's generated code has no package, and no source.
    if (framed && !framed.includes('.') && !line) return [];
    const className = framed ?? qualified ?? logger ?? '';
    return { start: index, end: index + found.length, className, method, line: line ? Number(line) : undefined };
  });
}
