/** The CMDI file, from which ELAN builds the recognizer's panel. */
import { element, type NewElement } from "../../annotation/formats/eaf/xml.js";
import { FILES, type FileParameter, SETTINGS, type Setting } from "./parameters.js";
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

function fileElement(id: string, file: FileParameter): NewElement {
  return element(file.direction, { type: file.type, optional: String(file.optional), ...labelOf(file) }, id);
}

function settingElement(id: string, setting: Setting): NewElement {
  if (setting.kind !== "number") {
    const choices = setting.kind === "choice" ? setting.choices : ["no", "yes"];
    return element("textparam", { default: choices[0], convoc: choices.join(" "), ...labelOf(setting) }, id);
  }
  // ELAN takes a slider's precision from the decimals of its limits.
  const text = (value: number) => value.toFixed(setting.integer || setting.max >= 100 ? 0 : 2);
  const range = { min: text(setting.min), max: text(setting.max), default: text(setting.default ?? setting.min) };
  return element("numparam", { ...range, type: setting.integer ? "int" : "float", ...labelOf(setting) }, id);
}

function labelOf(parameter: FileParameter | Setting) {
  const unit = "value" in parameter ? { SECONDS: " (s)", HZ: " (Hz)" }[parameter.value] : undefined;
  return {
    level: parameter.advanced ? "advanced" : "basic",
    info: parameter.help[0].toUpperCase() + parameter.help.slice(1) + (unit ?? ""),
  };
}
