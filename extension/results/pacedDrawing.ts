const FRAME_MS = 30;
/** However slow a sort of live rows is, drawing takes at most one part in this many of the extension host's time. */
const TIME_SHARE = 5;

/** Draws as often as things change, but no more often than is useful or affordable. */
export class PacedDrawing {
  private timer?: NodeJS.Timeout;
  private nextAt = 0;

  constructor(private readonly draw: () => void) {}

  readonly soon = (): void => {
    this.timer ??= setTimeout(this.now, this.nextAt - performance.now());
  };

  cancel(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  readonly now = (): void => {
    this.cancel();
    const startedAt = performance.now();
    this.draw();
    this.nextAt = startedAt + Math.max(FRAME_MS, TIME_SHARE * (performance.now() - startedAt));
  };
}
