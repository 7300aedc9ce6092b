// The fight as it stands, to finish on paper.

/** @import { Token } from "../types.js" */
import { h } from "../dom.js";
import { drawCover, drawGround, sizeOf } from "../map/ground.js";
import { UNIT } from "../map/squares.js";
import { drawTokens, healthInWords } from "../map/tokens.js";
import { creatures, sides, table } from "../store.js";
import { grouped, prose } from "../widgets.js";

/** @param {Token} token */
function row(token) {
  const { rows, columns } = table.timeline;
  const cells = Object.hasOwn(rows, token.name) ? rows[token.name] : [];
  const when = cells.flatMap((cell, index) => (cell ? `${columns[index]}: ${cell}` : []));
  const notes = [...token.conditions, token.hidden && "hidden", token.order, ...when];
  const place = token.present ? `${token.at} ${token.facing ?? ""}` : token.wave || "gone";
  const words = [
    token.label,
    token.name,
    place,
    healthInWords(token),
    "",
    notes.filter(Boolean).join("; "),
  ];
  return h("tr", null, ...words.map((each) => h("td", null, each)));
}

export function printSheet() {
  const [columns, rows] = sizeOf(table.map);
  const all = creatures();
  const headings = ["", "Name", "Square", "HP", "Since", "Conditions and orders"];
  const alike = grouped(all, (token) => JSON.stringify([token.group, token.sheet]));
  return h(
    "article.print-sheet",
    null,
    h("h1", null, `${table.fight?.title}, round ${table.fight?.round}`),
    h("p", null, prose(table.prompt?.text ?? "")),
    h(
      "svg",
      { viewBox: `-26 -24 ${columns * UNIT + 30} ${rows * UNIT + 28}` },
      drawGround(table.map, "print"),
      drawCover(table.covered),
      drawTokens(
        all.filter((token) => token.present),
        sides(),
      ),
    ),
    h(
      "table",
      null,
      h("thead", null, h("tr", null, ...headings.map((heading) => h("th", null, heading)))),
      h("tbody", null, all.map(row)),
    ),
    h(
      "div.sheets",
      null,
      alike.map(([, tokens]) => {
        const names = tokens.map((token) => token.name).join(", ");
        return h("p", null, h("b", null, names), " ", tokens[0].sheet.join(" · "));
      }),
    ),
  );
}
