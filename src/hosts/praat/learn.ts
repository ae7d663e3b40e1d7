/** Evaluate, and Adapt to my labels: `3pro evaluate` and `3pro train` on the selected objects or on a folder. */
import { messageOf } from "../../common/errors.js";
import { figure } from "../../common/text-table.js";
import { evaluate as evaluateFiles } from "../../evaluation/evaluate.js";
import { EVALUATE_OPTIONS } from "../../evaluation/options.js";
import { evaluationText } from "../../evaluation/summary.js";
import type { Evaluation } from "../../evaluation/types.js";
import { describeFailure, type Failure } from "../../files/failures.js";
import { TRAIN_OPTIONS } from "../../training/options.js";
import { trainingText } from "../../training/summary.js";
import { train } from "../../training/train.js";
import { typedOptions } from "./options.js";
import type { Job, Reply } from "./request.js";
import { audioPathOf } from "./source.js";

interface Inputs {
  readonly path: string;
  readonly options: { readonly reference: string[]; readonly audio?: string };
}

interface Outcome {
  readonly text: string;
  readonly notes: readonly string[];
  readonly failures: readonly Failure[];
}

export function evaluate(job: Job): Promise<Reply> {
  const { request } = job;
  return learnFrom(job, async ({ path, options }) => {
    const evaluation = await evaluateFiles([path], {
      ...options,
      model: request.field("model"),
      refit: request.number("refit") === 1,
      ...typedOptions(request, EVALUATE_OPTIONS),
    });
    return { ...evaluation, text: `${headlineOf(evaluation)}\n\n${evaluationText(evaluation)}` };
  });
}

/** For a reader who has not met the tables before. */
function headlineOf({ methods }: Evaluation): string {
  const rows = Object.entries(methods).filter(([, { baseline }]) => !baseline);
  const kappas = rows.map(([name, { kappa }]) => `${name} ${figure(kappa)}`).join(", ");
  return `Agreement with your labels (kappa: 0 is chance, 1 is perfect): ${kappas}.`;
}

export function adapt(job: Job): Promise<Reply> {
  const { request } = job;
  const output = request.text("output");
  return learnFrom(job, async ({ path, options }) => {
    const training = await train([path], { ...options, ...typedOptions(request, TRAIN_OPTIONS), output });
    const text = `${await trainingText(training, output)}It is now chosen under Method in Detect prominence...`;
    return { ...training, text };
  });
}

async function learnFrom(job: Job, work: (inputs: Inputs) => Promise<Outcome>): Promise<Reply> {
  const { request, file } = job;
  const folder = request.field("folder");
  const options = { reference: [request.text("labels")], audio: folder ? undefined : await audioPathOf(job) };
  // The user knows the objects by their name, and nothing of the temporary files.
  const named = (text: string) =>
    text.replaceAll(file("sound.TextGrid"), request.text("name")).replaceAll(file("sound.wav"), request.text("name"));
  try {
    const { text, notes, failures } = await work({ path: folder ?? file("sound.TextGrid"), options });
    const leftOut = failures.map((failure) => `Left out ${describeFailure(failure)}`);
    return { status: "done", detail: named([...notes, ...leftOut, text.trimEnd()].join("\n")) };
  } catch (error) {
    throw new Error(named(messageOf(error)));
  }
}
