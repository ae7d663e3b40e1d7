import { median, zScores } from "../../common/statistics.js";
import { UtteranceFrames } from "../../speech/utterance-frames.js";
import type { Voice } from "../../speech/voice.js";
import type { FeatureSetName } from "../systems.js";
import type { Unit } from "../units.js";
import { alMoubayed } from "./al-moubayed.js";
import { cho } from "./cho.js";
import { choExtended } from "./cho-extended.js";
import type { FeatureSet, Measuring, Value } from "./feature-set.js";
import { jeonLiu } from "./jeon-liu.js";
import { kakouros } from "./kakouros.js";
import { tamburini } from "./tamburini.js";
import { UtteranceContours } from "./utterance-contours.js";

export const FEATURE_SETS: Readonly<Record<FeatureSetName, FeatureSet>> = {
  kakouros,
  tamburini,
  "al-moubayed": alMoubayed,
  "jeon-liu": jeonLiu,
  cho,
  "cho-extended": choExtended,
};

type Settings = Measuring & { readonly features: FeatureSetName };

export function featureNames(settings: Settings): string[] {
  return Object.keys(FEATURE_SETS[settings.features].features(settings));
}

/** For each utterance, a row of features for each of its units. No value is missing. */
export function measure(voice: Voice, units: readonly (readonly Unit[])[], settings: Settings): Value[][][] {
  const set = FEATURE_SETS[settings.features];
  const features = Object.entries(set.features(settings));
  const utterances = voice.utterances.map((utterance, at) => {
    const contours = new UtteranceContours(new UtteranceFrames(voice.tracks, utterance), units[at]);
    return contours.units.map((unit, index) => features.map(([, feature]) => feature(unit, contours, index)));
  });
  if (set.standardisedBy) {
    for (const rows of set.standardisedBy === "recording" ? [utterances.flat()] : utterances) {
      features.forEach(([name], column) => {
        if (!set.absolute?.includes(name)) standardise(rows, column);
      });
    }
  }
  return utterances;
}

function standardise(rows: readonly Value[][], column: number): void {
  const measured = rows.map((row) => Number(row[column]));
  const usual = median(measured.filter(Number.isFinite));
  zScores(measured.map((value) => (Number.isFinite(value) ? value : usual))).forEach((score, index) => {
    rows[index][column] = score;
  });
}
