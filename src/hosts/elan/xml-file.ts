import { type NewElement, XmlWriter } from "../../annotation/formats/eaf/xml.js";

export function xmlFile(root: NewElement): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${new XmlWriter().print(root, 0)}\n`;
}
