/** Control characters as escapes, so that data cannot steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) =>
    control < ' ' ? JSON.stringify(control).slice(1, -1) : `\\u00${control.charCodeAt(0).toString(16)}`,
  );
}
