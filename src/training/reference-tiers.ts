import { boundariesOn } from "../annotation/boundary-reference.js";
import { LabelMeanings, UnclearLabelsError } from "../annotation/label-meanings.js";
import type { AnnotationDocument, Speaker, Tier } from "../annotation/model.js";
import { type ReferenceSettings, referenceOn } from "../annotation/reference.js";
import { findSpeakers, type SpeakerOptions } from "../annotation/speakers.js";
import { MissingTierError, speakersTierNamed } from "../annotation/tier-lookup.js";
import { InputError } from "../common/errors.js";
import type { Reference } from "../common/reference.js";
import type { ReferenceOptions } from "./options.js";
import { holdsOnlyOurLabels, isOurTier } from "./own-tiers.js";

/** What one tier says about one voice. */
export interface Annotator extends Reference {
  /** 3PRO wrote the tier, and nothing on it shows that a person has been over it. */
  readonly mayBeUnchecked?: boolean;
}

type Options = Pick<ReferenceOptions, "allLabelled" | "label"> & {
  /** The tiers mark phrase boundaries, and not prominence. */
  readonly boundaries?: boolean;
  /** Read each tier's labels over all the files together. The references then hold only after `requireEach`. */
  readonly pooled?: boolean;
};

/** The reference tiers across a corpus. Any file may lack one, but a tier that no file has is a mistake. */
export class ReferenceTiers {
  /** How many files have none of the tiers. */
  filesWithout = 0;
  private readonly names: readonly string[];
  private readonly options: Options;
  private readonly pooledMeanings: readonly LabelMeanings[];
  private readonly found = new Set<string>();
  /** For each name, what the first annotation without it said. */
  private readonly complaints = new Map<string, string>();
  private readonly firstFileWith = new Map<string, string>();

  constructor(names: readonly string[], options: Options) {
    this.names = names;
    this.options = options;
    this.pooledMeanings = options.pooled ? names.map((name) => this.newMeanings(name)) : [];
  }

  /** Whether a file has any of them. To be asked once for each file. */
  areIn(document: AnnotationDocument | undefined, path: string, options: SpeakerOptions): boolean {
    const speakers = document ? findSpeakers(document, options) : [];
    const candidates = speakers.length > 0 ? speakers : [undefined];
    const areIn = candidates.some((speaker) => this.names.some((name) => this.find(document, name, speaker, path)));
    if (!areIn) this.filesWithout++;
    return areIn;
  }

  /** One reference for each name, undefined where the file lacks that tier for this speaker. */
  read(
    document: AnnotationDocument | undefined,
    speaker: Speaker | undefined,
    path: string,
    words: ReferenceSettings["words"] = speaker?.words,
  ): (Annotator | undefined)[] {
    return this.names.map((name, i) => {
      const tier = this.find(document, name, speaker, path);
      if (!document || !tier) return undefined;
      for (const { label } of tier.annotations) {
        if (!this.firstFileWith.has(label.trim())) this.firstFileWith.set(label.trim(), path);
      }
      const isOurs = !this.options.boundaries && isOurTier(tier, document, path);
      const meanings = this.pooledMeanings[i] ?? this.newMeanings(name);
      const read = this.options.boundaries ? boundariesOn : referenceOn;
      const reference = read(tier, { words, meanings, allLabelled: isOurs || this.options.allLabelled });
      return { ...reference, mayBeUnchecked: isOurs && holdsOnlyOurLabels(tier) };
    });
  }

  /** Throws for a tier that no file has, and for labels of unclear meaning. */
  requireEach(): void {
    const missing = this.names.find((name) => !this.found.has(name));
    if (missing !== undefined) {
      throw new InputError(
        this.complaints.get(missing) ??
          `No recording has a TextGrid or EAF, so there is no tier "${missing}". Put one with the same name beside each.`,
      );
    }
    try {
      for (const meanings of this.pooledMeanings) meanings.check();
    } catch (error) {
      if (!(error instanceof UnclearLabelsError)) throw error;
      throw new InputError(`${this.firstFileWith.get(error.labels[0])}: ${error.message}`);
    }
  }

  private newMeanings(name: string): LabelMeanings {
    return new LabelMeanings(name, this.options.label ?? []);
  }

  private find(
    document: AnnotationDocument | undefined,
    name: string,
    speaker: Speaker | undefined,
    path: string,
  ): Tier | undefined {
    if (!document) return undefined;
    try {
      const tier = speakersTierNamed(document.tiers, name, speaker);
      this.found.add(name);
      return tier;
    } catch (error) {
      if (!(error instanceof MissingTierError)) throw error;
      if (!this.complaints.has(name)) this.complaints.set(name, `${path}: ${error.message}`);
      return undefined;
    }
  }
}
