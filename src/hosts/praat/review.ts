/** The editor's commands for checking a result, word by word. */
import type { AnnotationDocument } from "../../annotation/model.js";
import { InputError } from "../../common/errors.js";
import type { Span } from "../../common/span.js";
import { canPlay } from "./loudspeaker.js";
import { findMarks, type Marks } from "./marks.js";
import { readObject, tableText } from "./objects.js";
import type { Job, Reply, Request } from "./request.js";
import { rescore } from "./rescore.js";
import { gridOf, sourceOf } from "./source.js";

/** Seconds of the utterance that are shown and played on each side of a word. */
const CONTEXT = 1.2;
/** Seconds beyond the utterance's edges, so that it does not begin or end abruptly. */
const MARGIN = 0.15;

/** The number of the prominence tier to work on, and whether Praat can play. */
export async function locateMarks(job: Job): Promise<Reply> {
  const { grid, marks } = requireMarks(await gridOf(job), job.request);
  const plays = canPlay(job.request.text("preferences"));
  return { status: "found", detail: `tier: ${grid.tiers.indexOf(marks.tier) + 1} plays: ${Number(plays)}` };
}

/** A Table of the words, the most doubtful first. */
export async function listDoubts(job: Job): Promise<Reply> {
  const { request } = job;
  const source = await sourceOf(job);
  const { grid, marks } = requireMarks(source.document, request);
  const [scored] = (await rescore(source, request, marks)).detection.tiers;
  const units = scored.units.toSorted((a, b) => b.doubt - a.doubt);
  if (units.length === 0) throw new InputError(`No speech was found for tier "${marks.tier.name}".`);
  const rows = units.map(({ label, start, end, score, utterance }) => {
    const around = scored.voice.utterances[utterance - 1];
    const from = Math.max(start - CONTEXT, around.start - MARGIN, grid.start);
    const to = Math.min(end + CONTEXT, around.end + MARGIN, grid.end);
    return [label, score.toFixed(3), "no", start, end, from, to];
  });
  const table = { columns: ["word", "score", "visited", "start", "end", "from", "to"], rows };
  return { status: "found", detail: "", script: await readObject(job, tableText(table), request.text("listName")) };
}

function requireMarks(
  grid: AnnotationDocument | undefined,
  request: Request,
): { grid: AnnotationDocument; marks: Marks } {
  const marks = grid && findMarks(grid, request, selectionOf(request));
  if (!grid || !marks) {
    throw new InputError("This TextGrid has no prominence tier. Click in yours, or choose Detect prominence... first.");
  }
  return { grid, marks };
}

function selectionOf(request: Request): Span {
  return { start: request.number("selectionStart"), end: request.number("selectionEnd") };
}
