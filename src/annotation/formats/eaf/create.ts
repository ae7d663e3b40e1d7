/** A new EAF 3.0 file whose tiers are all time-aligned and independent. */
import type { Interval } from "../../../common/span.js";
import type { MediaLink, Tier } from "../../model.js";
import { uniqueName } from "../../tier-names.js";
import { AnnotationMaker, alignable, milliseconds } from "./annotations.js";
import { element, XmlWriter, xmlSafe } from "./xml.js";

const TYPE = "default-lt";
/** Seconds. An EAF has no points, so each becomes a short annotation. */
const POINT_DURATION = 0.04;

export function createEaf(tiers: readonly Tier[], media: readonly MediaLink[]): Uint8Array {
  const maker = new AnnotationMaker();
  const names = new Set<string>();
  const tierElements = tiers.map((tier) => {
    const name = uniqueName(xmlSafe(tier.name) || "tier", names);
    names.add(name);
    const annotations = alignable(labelledSpans(tier)).map((interval) => maker.aligned(interval));
    return element("TIER", { LINGUISTIC_TYPE_REF: TYPE, PARTICIPANT: tier.participant, TIER_ID: name }, annotations);
  });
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
      element("PROPERTY", { NAME: "lastUsedAnnotationId" }, `${maker.lastAnnotation}`),
    ]),
    element("TIME_ORDER", {}, maker.slots()),
    ...tierElements,
    element("LINGUISTIC_TYPE", { GRAPHIC_REFERENCES: "false", LINGUISTIC_TYPE_ID: TYPE, TIME_ALIGNABLE: "true" }),
  ]);
  return Buffer.from(`<?xml version="1.0" encoding="UTF-8"?>\n${new XmlWriter().print(root, 0)}\n`);
}

function labelledSpans({ kind, annotations }: Tier): Interval[] {
  return kind === "point"
    ? annotations.map((point) => ({ ...point, end: point.start + POINT_DURATION }))
    : annotations.filter(({ label }) => label.trim());
}
