/** The 19 features of Jeon & Liu, section 2: 18 for windows, which are all equally long. */
import { maximum, minimum } from "../../common/statistics.js";
import { type FeatureSet, type Summary, summarised } from "./feature-set.js";
import { legendreCoefficient, range } from "./shapes.js";
import { logDuration } from "./utterance-contours.js";

const SUMMARIES: Record<string, Summary> = { max: maximum, min: minimum, range };
for (let degree = 0; degree <= 5; degree++) {
  SUMMARIES[`legendre${degree}`] = (values) => legendreCoefficient(values, degree);
}

export const jeonLiu: FeatureSet = {
  features: ({ unit }) => ({
    ...summarised("pitch", (span, contours) => contours.standardContour("pitch", span), SUMMARIES),
    ...summarised("energy", (span, contours) => contours.standardContour("energy", span), SUMMARIES),
    ...(unit === "window" ? {} : { log_duration: logDuration }),
  }),
};
