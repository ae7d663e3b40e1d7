import type { Progress } from "../speech/voice.js";

/** Runs one named stage of a long job, and may show the progress that it reports. */
export type RunStage = <T>(label: string, work: (progress: Progress) => Promise<T>) => Promise<T>;

export const silently: RunStage = (_label, work) => work(() => {});
