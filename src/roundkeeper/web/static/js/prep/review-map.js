// An imported map, to look over and crop before it replaces the encounter's.

/** @import { Ground } from "../types.js" */
/** @import { Reading, Source } from "./importing.js" */
import { h } from "../dom.js";
import { drawGround, sizeOf } from "../map/ground.js";
import { UNIT } from "../map/squares.js";
import { notify } from "../notices.js";
import { button, capital, field, form, textBox } from "../widgets.js";
import { change } from "./draft.js";
import { unreadList } from "./figures.js";

const RULER = 28;

/** @param {Ground} ground */
function drawing(ground) {
  const [width, height] = sizeOf(ground).map((side) => side * UNIT + 2 * RULER);
  const viewBox = `${-RULER} ${-RULER} ${width} ${height}`;
  return h(
    "svg.map-preview",
    { viewBox, role: "img", "aria-label": "The imported map" },
    drawGround(ground, "imported"),
  );
}

/**
 * @param {Reading} reading
 * @param {Source} source
 * @param {() => void} finish
 */
export function mapReview({ format, title, ground, unread, crop: largest }, source, finish) {
  let crop = largest || source.crop;
  const setCrop = (/** @type {string} */ typed) => {
    crop = typed;
  };
  const use = async () => {
    let hasMoved = false;
    const isSound = await change((draft) => {
      Object.assign(draft, structuredClone(ground), { covered: [], title: draft.title || title });
      // Their old squares may now be rock, or off the map.
      for (const { entry } of draft.groups) entry.at = undefined;
      hasMoved = draft.groups.length > 0;
    });
    if (!isSound) return;
    finish();
    if (hasMoved) notify("The creatures have new squares: drag them into place.");
  };
  const preview = ground && drawing(ground);
  const size = ground && `, ${sizeOf(ground).join("x")} squares`;
  return () => [
    ground
      ? h("p", null, title && h("strong", null, title, ": "), capital(format), size)
      : h("p.asking", null, `This is a ${format}. Choose the part that you need.`),
    preview,
    unreadList(unread),
    form(
      "form.fields",
      () => source.readAgain({ crop: crop.trim() }),
      field("Take only, corner to corner", textBox(crop, setCrop, { placeholder: "A1:Z30" }), {
        classes: { double: true },
      }),
      h("button.end", null, "Crop"),
    ),
    h(
      "div.row.verdict",
      null,
      button("Use this map", use, { kind: "primary", disabled: !ground }),
      button("Back", source.back),
    ),
  ];
}
