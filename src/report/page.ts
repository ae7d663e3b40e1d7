/** The report as a stream of text: one passage's sound at a time is in memory. */

import { createHash } from "node:crypto";
import { durationOf } from "../common/span.js";
import { labelsTierOf } from "../detection/corrections.js";
import { type Counts, countsOf, totalsOf } from "../detection/counts.js";
import type { Detector } from "../detection/detector.js";
import { methodsParagraph } from "../detection/methods-paragraph.js";
import type { DetectedTier, Detection } from "../detection/types.js";
import { ReferenceTiers } from "../training/reference-tiers.js";
import script from "./browser/main.ts?script";
import { carriedSettings } from "./corrections/settings.js";
import { glossaryOf } from "./glossary.js";
import { PAGE_END, pageStart } from "./html.js";
import type { ReportOptions } from "./options.js";
import type { Blocks, ClosingData, RecordingData, TierData } from "./page-data.js";
import { type Passage, passagesOf } from "./passages.js";
import style from "./report.css?raw";
import { signalsOf } from "./signals.js";
import { tallyOf, totalOf } from "./tally.js";

/** Of speech in one page, which then has about 480 MB. */
const MAX_HOURS = 10;
const PAST_LIMIT =
  `A page shows ${MAX_HOURS} hours of speech at most. ` +
  "What follows is only counted: make another report to see it.";

/** One voice of a recording. */
interface Part {
  readonly tier: DetectedTier;
  readonly data: TierData;
  readonly shown: readonly Passage[];
  readonly isCompared: boolean;
}

export class Page {
  private readonly detector: Detector;
  private readonly options: ReportOptions;
  private readonly referenceNames: readonly string[];
  private readonly references: ReferenceTiers;
  private readonly id = createHash("sha256");
  private readonly counts: Counts[] = [];
  private secondsLeft = MAX_HOURS * 3600;

  constructor(detector: Detector, options: ReportOptions) {
    this.detector = detector;
    this.options = options;
    this.referenceNames = [...new Set(options.reference)];
    this.references = new ReferenceTiers(this.referenceNames, options);
  }

  start(title: string): string {
    return `${pageStart(title, style)}<p id="loading">Loading the report, which needs JavaScript…</p>\n`;
  }

  /** A recording's blocks, and what the page adds to its notes. */
  add(recording: Omit<RecordingData, "tiers">, detection: Detection) {
    const parts = detection.tiers.map((tier) => this.partOf(tier, detection, recording.file));
    const isPastLimit = this.secondsLeft < 0;
    const notes = isPastLimit ? [PAST_LIMIT] : [];
    if (this.referenceNames.length > 0 && !parts.some(({ isCompared }) => isCompared)) {
      notes.push(`It has no labels on "${this.referenceNames.join('" or "')}" to compare with.`);
    }
    const data: RecordingData = {
      file: recording.file,
      notes: [...recording.notes, ...notes],
      tiers: parts.map((part) => part.data),
      result: isPastLimit ? undefined : recording.result,
    };
    return { notes, blocks: this.blocksOf(data, parts) };
  }

  /** Throws when no recording had a reference tier. */
  end(failures: ClosingData["failures"]): string {
    this.references.requireEach();
    const { citation, method } = this.detector;
    const totals = totalsOf(this.counts);
    const closing = block("closing", {
      id: this.id.update(JSON.stringify(failures)).digest("hex"),
      citation,
      methods: totals.units > 0 ? methodsParagraph(this.detector, totals) : undefined,
      settings: carriedSettings(this.options),
      levels: this.options.levels === 3 ? 3 : 2,
      references: this.referenceNames,
      glossary: glossaryOf(method),
      failures,
    });
    return `${closing}<script>${script}</script>\n${PAGE_END}`;
  }

  private partOf(tier: DetectedTier, { recording, tiers }: Detection, file: string): Part {
    const { speaker, channel, hasWords, utterances } = tier.voice;
    const { document } = recording.source;
    const references = this.references.read(document, speaker, file, hasWords ? tier.units : undefined);
    const passages = passagesOf(tier, references, this.options);
    const shown = passages.filter((passage) => this.hasRoomFor(durationOf(passage)));
    const unshown = passages.slice(shown.length).map((passage) => tallyOf(passage.data().units, hasWords));
    const data: TierData = {
      name: (labelsTierOf(tier, document) ?? tier).name,
      speaker: speaker?.name || (tiers.length > 1 ? (speaker?.tier.name ?? `channel ${channel}`) : ""),
      unit: hasWords ? "word" : "syllable",
      cues: tier.cues,
      surprisalDecoding: this.detector.method === "3pro" ? tier.decoding : undefined,
      unshown: totalOf(unshown, this.referenceNames),
    };
    const isCompared = references.some((reference) => utterances.some((utterance) => reference?.covers(utterance)));
    return { tier, data, shown, isCompared };
  }

  private async *blocksOf(recording: RecordingData, parts: readonly Part[]) {
    yield block("recording", recording);
    for (const [index, { tier, shown }] of parts.entries()) {
      this.id.update(JSON.stringify([recording.file, tier.name, shown.length]));
      this.id.update(Float64Array.from(tier.units.flatMap(({ start, level }) => [start, level])));
      let next = 0;
      for await (const signals of signalsOf(shown, tier.voice, this.detector)) {
        yield block("utterance", { ...shown[next++].data(), tier: index });
        yield `<script type="text/plain" class="signals">${signals}</script>\n`;
      }
    }
    this.counts.push(countsOf({ tiers: parts.map(({ tier }) => tier) }));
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
