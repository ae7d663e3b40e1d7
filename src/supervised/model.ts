/** Checks a stored model, and finds the parts that it names. */
import { z } from "zod";
import { AVAILABLE_TIERS } from "./available-tiers.js";
import { inputNames } from "./encoding.js";
import { featureNames } from "./features/index.js";
import { LEARNERS } from "./learners/index.js";
import type { Learner, Shape } from "./learners/learner.js";
import { SUPERVISED_OPTIONS, type SupervisedOptions } from "./options.js";
import {
  FEATURE_SET_NAMES,
  type FeatureSetName,
  INTEGRATION_NAMES,
  PAPERS,
  SYSTEM_NAMES,
  SYSTEMS,
  UNIT_NAMES,
} from "./systems.js";
import type { Design, Fit, Recipe, SupervisedModel } from "./types.js";

const { unitLength, context, impute } = SUPERVISED_OPTIONS;

const fitSchema = z.object({
  evidence: z.enum(AVAILABLE_TIERS),
  columns: z
    .array(
      z.object({
        feature: z.string(),
        centre: z.number(),
        spread: z.number().positive(),
        symbols: z.array(z.tuple([z.string(), z.number()])).optional(),
      }),
    )
    .min(1),
  learned: z.unknown(),
  shifts: z.object({ word: z.number(), syllable: z.number() }),
});

export const supervisedModelSchema: z.ZodType<SupervisedModel> = z
  .object({
    method: z.enum(SYSTEM_NAMES),
    features: z.enum(FEATURE_SET_NAMES),
    unit: z.enum(UNIT_NAMES),
    unitLength: z.number().min(unitLength.min).max(unitLength.max),
    impute: z.enum(impute.choices),
    context: z.int().min(context.min).max(context.max),
    integration: z.enum(INTEGRATION_NAMES),
    levels: z.literal([2, 3]),
    focus: z.boolean(),
    fits: z.array(fitSchema).min(1),
  })
  .superRefine((model, check) => {
    const names = featureNames(model);
    model.fits.forEach(({ columns, learned }, index) => {
      const report = (message: string, ...path: PropertyKey[]) =>
        check.addIssue({ code: "custom", message, path: ["fits", index, ...path] });
      const stranger = columns.find(({ feature }) => !names.includes(feature));
      if (stranger) report(`${stranger.feature} is not among the ${model.features} features`, "columns");
      const issue = learnerOf(model).schema(shapeOf(model, columns)).safeParse(learned).error?.issues[0];
      if (issue) report(issue.message, "learned", ...issue.path);
    });
  });

/** The options, and for the rest whatever the feature set's paper did. */
export function recipeOf(features: FeatureSetName, options: SupervisedOptions): Recipe {
  const paper = PAPERS[features];
  return {
    features,
    unit: options.unit ?? paper.unit,
    unitLength: options.unitLength ?? unitLength.default,
    impute: options.impute ?? impute.default,
    context: options.context ?? paper.context,
    integration: options.integration ?? paper.integration,
  };
}

export function learnerOf({ method }: Pick<Design, "method">): Learner {
  return LEARNERS[SYSTEMS[method].learner];
}

export function shapeOf({ context, levels }: Design, columns: Fit["columns"]): Shape {
  return { inputs: inputNames(columns, context).length, classes: levels };
}
