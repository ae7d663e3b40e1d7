/** The CMDI file, from which ELAN builds the recognizer's panel. */
import { element, type NewElement } from "../../annotation/formats/eaf/xml.js";
import { flagOf, type OptionSpec } from "../../common/option-table.js";
import { DETECT_OPTIONS } from "../../detection/options.js";
import { FILES, type FileParameter, SETTINGS } from "./parameters.js";
import { xmlFile } from "./xml-file.js";

export function cmdiText(files: { readonly unix: string; readonly windows: string; readonly help: string }): string {
  // Through the shell, the script runs even when unpacking has lost its execute bit.
  const runUnix = `/bin/sh ${files.unix}`;
  const recognizer = {
    recognizerType: "local",
    info: "3PRO prominence detector",
    runLinux: runUnix,
    runMac: runUnix,
    runWin: `cmd.exe /c ${files.windows}`,
  };
  const children = [
    element("recognizer", recognizer, "3pro"),
    element("documentation", {}, files.help),
    ...Object.entries(FILES).map(([id, file]) => fileElement(id, file)),
    ...Object.entries(SETTINGS).map(([id, setting]) => settingElement(id, setting)),
  ];
  const resources = ["ResourceProxyList", "JournalFileProxyList", "ResourceRelationList"].map((name) => element(name));
  return xmlFile(
    element("CMD", { xmlns: "http://www.clarin.eu/cmd/", CMDVersion: "1.1" }, [
      element("Header"),
      element("Resources", {}, resources),
      element("Components", {}, [element("RECOGNIZER", {}, children)]),
    ]),
  );
}

function fileElement(id: string, { direction, type, optional, advanced, help }: FileParameter): NewElement {
  const label = { level: advanced ? "advanced" : "basic", info: capitalised(help) };
  return element(direction, { type, optional: String(optional), ...label }, id);
}

/** ELAN puts basic settings above the tier choosers, whatever their order, so all of them are advanced. */
function settingElement(id: string, setting: OptionSpec): NewElement {
  const unit = "value" in setting ? { SECONDS: ", in seconds", HZ: ", in Hz" }[setting.value] : undefined;
  // Messages name a setting by its option.
  const option = id in DETECT_OPTIONS ? ` (${flagOf(id)})` : "";
  const label = { level: "advanced", info: capitalised(setting.help) + (unit ?? "") + option };
  if (setting.kind !== "number") {
    const choices = setting.kind === "choice" ? setting.choices : ["no", "yes"];
    return element("textparam", { default: choices[0], convoc: choices.join(" "), ...label }, id);
  }
  // ELAN takes a slider's precision from the decimals of its limits.
  const text = (value: number) => value.toFixed(setting.integer || setting.max >= 100 ? 0 : 2);
  const range = { min: text(setting.min), max: text(setting.max), default: text(setting.default ?? setting.min) };
  return element("numparam", { ...range, type: setting.integer ? "int" : "float", ...label }, id);
}

function capitalised(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}
