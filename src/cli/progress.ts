/** The progress of a long job, on standard error: a bar on a terminal, and now and then a line in a log. */
import type { Progress } from "../speech/voice.js";

const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

/** In milliseconds. A job that ends sooner shows nothing. */
const FIRST_DRAW = 500;
const REDRAW = { terminal: 100, log: 30_000 };

/** Runs `work`, showing the share that it reports and the time left. Needs no timer, as the work may never pause. */
export async function withProgress<T>(label: string, work: (progress: Progress) => Promise<T>): Promise<T> {
  const began = Date.now();
  let next = began + FIRST_DRAW;
  let barIsShown = false;
  const progress: Progress = (share) => {
    const now = Date.now();
    if (now < next || !(share > 0)) return;
    const status = `${Math.floor(share * 100)}%, ${formatDuration(((now - began) * (1 - share)) / share)} left`;
    if (process.stderr.isTTY) {
      const bar = "#".repeat(Math.min(1, share) * BAR_WIDTH).padEnd(BAR_WIDTH, "-");
      process.stderr.write(CLEAR_LINE + `${label} [${bar}] ${status}`.slice(0, (process.stderr.columns || 80) - 1));
      barIsShown = true;
    } else if (now - began >= REDRAW.log) process.stderr.write(`${label}: ${status}\n`);
    next = now + (barIsShown ? REDRAW.terminal : REDRAW.log);
  };
  try {
    return await work(progress);
  } finally {
    if (barIsShown) process.stderr.write(CLEAR_LINE);
  }
}

function formatDuration(milliseconds: number): string {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  if (seconds < 100) return `${seconds} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 100 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
