import { Zip, ZipPassThrough } from "fflate";
import type { Work } from "../api/pacing.ts";
import { escapeXml } from "../export/text.ts";
import { inBatches, type Writing } from "../present/writing.ts";

function* manifest(title: string, id: string): Writing {
  const name = `<title>${escapeXml([...title].slice(0, 200).join(""))}</title>`;
  yield `<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="attention-lab-${id}" version="1" xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
<metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
<organizations default="course"><organization identifier="course">${name}<item identifier="exercise" identifierref="page">${name}</item></organization></organizations>
<resources><resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html"><file href="index.html"/></resource></resources>
</manifest>
`;
}

/** A SCORM 1.2 package of one page. `id` tells it from other packages. */
export function* scormPackage(title: string, id: string, page: Writing): Work<Blob> {
  const chunks: Blob[] = [];
  const zip = new Zip((_, chunk) => chunks.push(new Blob([chunk as Uint8Array<ArrayBuffer>])));
  for (const [name, text] of Object.entries({ "imsmanifest.xml": manifest(title, id), "index.html": page })) {
    const file = new ZipPassThrough(name);
    zip.add(file);
    yield* inBatches(text, (batch) => file.push(new TextEncoder().encode(batch)));
    file.push(new Uint8Array(), true);
  }
  zip.end();
  return new Blob(chunks, { type: "application/zip" });
}
