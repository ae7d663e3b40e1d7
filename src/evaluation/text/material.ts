import type { Material } from "../types.js";
import { counted } from "./table.js";

/** What was counted, and what was left out. */
export function materialText(material: Material): string {
  const { unlabelledUtterances, unlabelledRecordings } = material;
  const share = Math.round((100 * material.prominentUnits) / material.units);
  const lines = [
    `Reference: ${material.reference}`,
    `${counted(material.units, material.unit)} (${share}% prominent) in ${counted(material.utterances, "utterance")}, ` +
      `from ${counted(material.recordings, "recording")} of ${counted(material.speakers, "speaker")}`,
    `Left out: ${counted(unlabelledUtterances, "utterance")} with no label` +
      (unlabelledUtterances > 0 ? " (--all-labelled counts them)" : "") +
      (unlabelledRecordings > 0 ? `, and ${counted(unlabelledRecordings, "recording")} with no such tier` : ""),
  ];
  return lines.join("\n");
}
