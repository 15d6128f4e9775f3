import stripAnsi from 'strip-ansi';
import { LINE_END } from '../common/text';

const LONGEST_LINE = 4000;
const FRAMES_KEPT = 200;

const FRAME = /(?:^|\s)at\s+(?:[\w.@$-]*\/+)?([\w$.<>-]+\.[\w$<>-]+) ?\(/;
const FOLDED_FRAMES = /\.\.\. ?\d+ (more|common frames)/;
const THROWABLE = /\b(?:[a-z_]\w{0,80}\.){1,20}[A-Z][\w$]{0,200}(?:Exception|Error|Throwable)\b/;
const LOG_LEVEL = /^.{0,120}?\b(TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|SEVERE)\b/;
const MISSING_CLASS = /(?:ClassNotFoundException|NoClassDefFoundError): ?(?!Could not init)L?([\w./$]+)/;

/** A line of a log that is not a stack frame. */
export interface Line {
  text: string;
  /** The class that it says is missing, spelt with dots. */
  missingClass?: string;
  /** The methods in the frames below it. */
  frames: string[];
}

/** An exception with its causes, outermost first; or a line on its own. */
export interface Incident {
  lines: Line[];
  isThrown: boolean;
  /** It was logged as a warning or less, so the program went on. */
  isOnlyLogged: boolean;
}

/** Reads a log as people paste it: with prefixes, colours, wrapped lines, or only the middle of a trace. */
export function incidentsIn(log: string): Incident[] {
  const incidents: Incident[] = [];
  let levelAbove: string | undefined;
  for (const whole of tidied(log).split(LINE_END)) {
    const text = whole.slice(0, LONGEST_LINE).trim();
    const current = incidents.at(-1);
    const frame = !THROWABLE.test(text.split(/\bat\s/, 1).join('')) && FRAME.exec(text)?.[1];
    if (frame) {
      const frames = current?.lines.at(-1)?.frames;
      if (frames && frames.length < FRAMES_KEPT) frames.push(frame);
    } else if (text && !FOLDED_FRAMES.test(text)) {
      const line = { text, missingClass: MISSING_CLASS.exec(text)?.[1]?.replaceAll('/', '.'), frames: [] };
      const isThrown = THROWABLE.test(text);
      const level = LOG_LEVEL.exec(text)?.[1];
      const continuesMessage = !isThrown && !level && current?.lines.at(-1)?.frames.length === 0;
      if (current?.isThrown && (continuesMessage || /\b(Caused by|Suppressed):/.test(text))) current.lines.push(line);
      else
        incidents.push({
          lines: [line],
          isThrown,
          isOnlyLogged: /^[TDIW]/.test(level ?? (isThrown ? (levelAbove ?? '') : '')),
        });
      levelAbove = isThrown ? undefined : level;
    }
  }
  return incidents;
}

function tidied(log: string): string {
  // A JSON log, or Flink's REST API, has a whole trace on one line.
  const unescaped = log.includes('\\tat ')
    ? log
        .replace(/(?:\\r)?\\n/g, '\n')
        .replaceAll('\\t', '\t')
        .replaceAll('\\"', '"')
    : log;
  return stripAnsi(unescaped)
    .replace(/[\u00a0\u3000]/g, ' ')
    .replace(/(Exception:|Error:|Caused by:)[ \t]*\r?\n[> \t]*(?!at |Caused)/g, '$1 ');
}
