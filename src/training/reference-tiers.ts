import type { AnnotationDocument, Speaker } from "../annotation/model.js";
import { readReference } from "../annotation/reference.js";
import { findSpeakers, type SpeakerOptions } from "../annotation/speakers.js";
import { MissingTierError } from "../annotation/tier-lookup.js";
import { InputError } from "../common/errors.js";
import type { Reference } from "../common/reference.js";
import type { ReferenceOptions } from "./options.js";

/** The reference tiers across a corpus. Any file may lack one, but a tier that no file has is a mistake. */
export class ReferenceTiers {
  /** How many files have none of the tiers. */
  filesWithout = 0;
  private readonly names: readonly string[];
  private readonly options: Pick<ReferenceOptions, "allLabelled">;
  private readonly found = new Set<string>();
  /** For each name, what the first annotation without it said. */
  private readonly complaints = new Map<string, string>();

  constructor(names: readonly string[], options: Pick<ReferenceOptions, "allLabelled">) {
    this.names = names;
    this.options = options;
  }

  /** Whether a file has any of them. To be asked once for each file. */
  areIn(document: AnnotationDocument | undefined, path: string, options: SpeakerOptions): boolean {
    const speakers = document ? findSpeakers(document, options) : [];
    const candidates = speakers.length > 0 ? speakers : [undefined];
    const areIn = candidates.some((speaker) => this.read(document, speaker, path).some(Boolean));
    if (!areIn) this.filesWithout++;
    return areIn;
  }

  /** One reference for each name, undefined where the file lacks that tier. */
  read(
    document: AnnotationDocument | undefined,
    speaker: Speaker | undefined,
    path: string,
  ): (Reference | undefined)[] {
    return this.names.map((name) => {
      if (!document) return undefined;
      try {
        const reference = readReference(document, name, speaker, this.options);
        this.found.add(name);
        return reference;
      } catch (error) {
        if (!(error instanceof MissingTierError)) throw error;
        if (!this.complaints.has(name)) this.complaints.set(name, `${path}: ${error.message}`);
        return undefined;
      }
    });
  }

  requireEach(): void {
    const missing = this.names.find((name) => !this.found.has(name));
    if (missing === undefined) return;
    throw new InputError(
      this.complaints.get(missing) ??
        `No recording has a TextGrid or EAF, so there is no tier "${missing}". Put one with the same name beside each.`,
    );
  }
}
