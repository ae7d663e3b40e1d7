/** A new EAF 3.0 file without tiers. */
import type { MediaLink } from "../../model.js";
import { milliseconds } from "./annotations.js";
import { element, XmlWriter } from "./xml.js";

export function blankEaf(media: readonly MediaLink[]): Uint8Array {
  const descriptors = media.map((link) =>
    element("MEDIA_DESCRIPTOR", {
      MEDIA_URL: link.url,
      MIME_TYPE: link.mimeType,
      RELATIVE_MEDIA_URL: link.relativeUrl,
      TIME_ORIGIN: milliseconds(link.timeOrigin) || undefined,
    }),
  );
  const attributes = {
    AUTHOR: "",
    DATE: new Date().toISOString().replace(/\.\d+/, ""),
    FORMAT: "3.0",
    VERSION: "3.0",
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xsi:noNamespaceSchemaLocation": "http://www.mpi.nl/tools/elan/EAFv3.0.xsd",
  };
  const root = element("ANNOTATION_DOCUMENT", attributes, [
    element("HEADER", { MEDIA_FILE: "", TIME_UNITS: "milliseconds" }, [
      ...descriptors,
      element("PROPERTY", { NAME: "lastUsedAnnotationId" }, "0"),
    ]),
    element("TIME_ORDER"),
  ]);
  return Buffer.from(`<?xml version="1.0" encoding="UTF-8"?>\n${new XmlWriter().print(root, 0)}\n`);
}
