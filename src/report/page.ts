/** The report as a stream of text: one passage at a time is in memory. */

import { durationOf } from "../common/span.js";
import type { Detector } from "../detection/detector.js";
import type { Detection } from "../detection/types.js";
import { CUE_DESCRIPTIONS } from "../prominence/plus/cues.js";
import { ReferenceTiers } from "../training/reference-tiers.js";
import script from "./browser/main.ts?script";
import { PAGE_END, pageStart } from "./html.js";
import type { ReportOptions } from "./options.js";
import type { Blocks, ClosingData } from "./page-data.js";
import { passagesOf, tierData } from "./passages.js";
import style from "./report.css?raw";
import { signalsOf } from "./signals.js";

/** Of speech in one page, which then has about 430 MB. */
const MAX_HOURS = 10;
const PAST_LIMIT =
  `A page shows ${MAX_HOURS} hours of speech at most. ` +
  "What follows is only counted: make another report to see it.";

const PLUS_CUES = { ...CUE_DESCRIPTIONS, baseline: "The rest. All the shares add up to the score's log-odds" };

export class Page {
  private readonly detector: Detector;
  private readonly options: ReportOptions;
  private readonly references: ReferenceTiers;
  private secondsLeft = MAX_HOURS * 3600;

  constructor(detector: Detector, options: ReportOptions) {
    this.detector = detector;
    this.options = options;
    this.references = new ReferenceTiers(options.reference ? [options.reference] : [], options);
  }

  start(title: string): string {
    return `${pageStart(title, style)}<p id="loading">Loading the report, which needs JavaScript…</p>\n`;
  }

  /** A recording's blocks, and everything that the user should be told about it. */
  add(file: string, { recording, tiers }: Detection, earlierNotes: readonly string[]) {
    const { source } = recording;
    const { reference } = this.options;
    const parts = tiers.map((tier) => {
      const { speaker, channel } = tier.voice;
      const [labels] = this.references.read(source.document, speaker, file);
      const passages = passagesOf(tier, labels);
      const shown = passages.filter((passage) => this.hasRoomFor(durationOf(passage)));
      const name = speaker?.name || (tiers.length > 1 ? (speaker?.tier.name ?? `channel ${channel}`) : "");
      return { voice: tier.voice, shown, data: tierData(tier, passages, name) };
    });
    const notes = [...earlierNotes, ...recording.notes];
    if (reference && parts.every(({ data }) => data.counts.labelled === 0)) {
      notes.push(`It has no labels on "${reference}" to compare with.`);
    }
    if (this.secondsLeft < 0) notes.push(PAST_LIMIT);

    const { detector } = this;
    async function* blocks() {
      yield block("recording", { file, notes, tiers: parts.map(({ data }) => data) });
      for (const [tier, { voice, shown }] of parts.entries()) {
        let index = 0;
        for await (const signals of signalsOf(shown, voice, detector)) {
          yield block("utterance", { ...shown[index++], tier }) + block("signals", signals);
        }
      }
    }
    return { notes, blocks: blocks() };
  }

  /** Throws when no recording had the reference tier. */
  end(failures: ClosingData["failures"]): string {
    this.references.requireEach();
    const { citation, method } = this.detector;
    const cueDescriptions = method === "plus" ? PLUS_CUES : undefined;
    const closing = block("closing", { citation, cueDescriptions, reference: this.options.reference, failures });
    return `${closing}<script>${script}</script>\n${PAGE_END}`;
  }

  private hasRoomFor(seconds: number): boolean {
    this.secondsLeft -= seconds;
    return this.secondsLeft >= 0;
  }
}

/** With no `<` in it, no label can end the element or open a comment. */
function block<Kind extends keyof Blocks>(kind: Kind, data: Blocks[Kind]): string {
  const json = JSON.stringify(data).replaceAll("<", "\\u003c");
  return `<script type="application/json" class="${kind}">${json}</script>\n`;
}
