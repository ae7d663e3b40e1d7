/** What a paper's methods section should say about some results, with the works to cite. */

import { basename } from "node:path";
import { counted, speechLength } from "../common/text-table.js";
import { VERSION } from "../common/version.js";
import { type FeatureSetName, type LearnerName, SYSTEMS } from "../supervised/systems.js";
import { settingsOf } from "./citation.js";
import type { Detector } from "./detector.js";
import type { Model } from "./methods.js";
import type { TrainingRecord } from "./training-record.js";

/** The results as they stand. */
export interface Tally {
  readonly recordings: number;
  readonly units: number;
  /** The units whose label is not the one that 3PRO gives. */
  readonly corrected: number;
  /** The units that are syllables, for want of words. */
  readonly syllables?: number;
  /** The words whose times 3PRO found. */
  readonly aligned?: number;
}

type Work = readonly [inText: string, reference: string];

const KAKOUROS: Work = [
  "Kakouros & Räsänen 2016",
  "Kakouros, S. & Räsänen, O. (2016). 3PRO – An unsupervised method for the automatic detection of sentence prominence in speech. Speech Communication 82, 67–84.",
];
const YAAPT: Work = [
  "Zahorian & Hu 2008",
  "Zahorian, S. A. & Hu, H. (2008). A spectral/temporal method for robust fundamental frequency tracking. The Journal of the Acoustical Society of America 123(6), 4559–4571.",
];
const CHO: Work = [
  "Cho, Liberman & Lee",
  "Cho, S., Liberman, M. & Lee, Y. Automatic detection of prosodic focus in American English.",
];
const PAPERS: Record<FeatureSetName, Work> = {
  kakouros: KAKOUROS,
  tamburini: [
    "Tamburini et al. 2014",
    "Tamburini, F., Bertini, C. & Bertinetto, P. M. (2014). Prosodic prominence detection in Italian continuous speech using probabilistic graphical models. Proceedings of Speech Prosody 2014, 285–289.",
  ],
  "al-moubayed": [
    "Al Moubayed et al. 2010",
    "Al Moubayed, S., Ananthakrishnan, G. & Enflo, L. (2010). Automatic prominence classification in Swedish. Proceedings of Speech Prosody 2010.",
  ],
  "jeon-liu": [
    "Jeon & Liu 2009",
    "Jeon, J. H. & Liu, Y. (2009). Automatic accent detection: effect of base units and boundary information. Proceedings of Interspeech 2009.",
  ],
  cho: CHO,
  "cho-extended": CHO,
};

const LEARNERS: Record<LearnerName, string> = {
  neighbours: "a nearest-neighbour classifier",
  svm: "a support vector machine",
  chain: "a conditional random field",
  memory: "a memory-based learner",
  lssvm: "a least-squares support vector machine",
  perceptron: "a multilayer perceptron",
  forest: "a random forest",
};

const BUILT_IN_SPEECH = "37 minutes of German, Dutch, French and English speech";
const BUILT_IN_SETS = "Emo-DB, ToDI, Rhapsodie, Expresso and the other sets that 3PRO's manual credits";

export function methodsParagraph({ model, options }: Detector, tally: Tally): string {
  const { recordings, units, corrected, syllables = 0, aligned = 0 } = tally;
  const work = "features" in model ? PAPERS[model.features] : KAKOUROS;
  const noun = syllables === 0 ? "word" : syllables === units ? "syllable" : "unit";
  const share = `${((100 * corrected) / units).toFixed(1)}%`;
  const sentences = [
    `${options.focus ? "Focus" : "Prominence"} was labelled automatically on ${counted(units, noun)} in ` +
      `${counted(recordings, "recording")} with 3PRO ${VERSION}, using ${methodText(model, work)}.`,
    options.model ? fileText(basename(options.model), model.method, model.training) : builtInText(model.method),
    ...(aligned > 0 ? [`3PRO's aligner found the times of ${counted(aligned, "word")} from their transcript.`] : []),
    `F0 was tracked with a variant of YAAPT (${YAAPT[0]}).`,
    `The settings were: ${settingsOf(model.method, options)}.`,
    corrected === 0
      ? "No label was changed by hand."
      : `Of the labels, ${corrected.toLocaleString("en")} (${share}) ${corrected === 1 ? "was" : "were"} then corrected by hand.`,
  ];
  return `${sentences.join(" ")}\n\nReferences\n${[work[1], YAAPT[1]].sort().join("\n")}\n`;
}

function methodText(model: Model, [cited]: Work): string {
  if (model.method === "3pro") return `the unsupervised method of prosodic unpredictability (${cited})`;
  if (model.method === "plus") {
    const network = model.network ? ", averaged with a small convolutional network" : "";
    return `the method 3PRO+, a logistic regression on duration, loudness, pitch movement and prosodic unpredictability (${cited})${network}`;
  }
  return `the method ${model.method}, ${LEARNERS[SYSTEMS[model.method].learner]} on ${model.unit} features (${cited})`;
}

function builtInText(method: Model["method"]): string {
  return method === "3pro"
    ? `Its built-in counts come from ${BUILT_IN_SPEECH}, without labels (${BUILT_IN_SETS}).`
    : `Its built-in model was fitted to the labels of ${BUILT_IN_SPEECH} (${BUILT_IN_SETS}), and its network to synthetic intonation, ratings of syllables, and model-labelled read speech in many languages.`;
}

function fileText(name: string, method: Model["method"], training?: TrainingRecord): string {
  if (!training) return `The model ${name} does not record what it was trained on.`;
  const { version, recordings, seconds, labels, settings, base } = training;
  const speech = `${speechLength(seconds)} of speech in ${counted(recordings, "recording")}`;
  const data = labels
    ? `${counted(labels.units, labels.unit)}, ${labels.prominentUnits.toLocaleString("en")} of them prominent by ${labels.reference}, from ${speech}`
    : `${speech}, without labels`;
  const how = `with 3PRO ${version}${settings && ` (${settings})`}`;
  if (method !== "plus") return `The model ${name} was trained ${how} on ${data}.`;
  const origin = base ? fileText(base.name, method, base.training) : builtInText(method);
  return `${origin} It was adapted ${how} to ${data}, which gave the model ${name}.`;
}
