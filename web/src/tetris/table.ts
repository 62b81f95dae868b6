// A game as it stands: the well, the pieces beside it, and what the engines say of it.

import type { CaptionedField, TetrisPosition } from "../engine/jobs";
import { button } from "../ui/controls";
import { div, fill, h } from "../ui/dom";
import { icon } from "../ui/icons";
import { wellPicture } from "../ui/wells";

export function table(rewind: (letters: number) => void) {
  const label = "The well. Arrows move and turn the piece, and Space drops it.";
  const well = h("div", { class: "pit", tabindex: "0", role: "application", "aria-label": label });
  const [score, pieces] = [h("dl", { class: "side" }), h("dl", { class: "side" })];
  const outlook = h("p", { class: "outlook" });
  const message = h("p", { class: "message" });
  const blunder = div("stack");
  const spoken = h("p", { class: "spoken" });
  let shownBlunder = "";

  const entry = (name: string, ...values: (Node | string)[]) =>
    values.length > 0 && h("div", {}, h("dt", {}, name), h("dd", {}, ...values));
  const piece = ([name, rows]: CaptionedField) => {
    const picture = wellPicture(rows, name);
    picture.style.width = `${rows[0]?.length}em`;
    return picture;
  };

  function show(position: TetrisPosition, isWatching: boolean): void {
    fill(well, wellPicture(position.rows, undefined, position.height));
    fill(score, entry("Placed", `${position.played}`), entry("Rows", `${position.cleared}`));
    const { next, held } = position;
    fill(pieces, entry("Hold", ...(held ? [piece(held)] : [])), entry("Next", ...next.map(piece)));
    if (outlook.textContent !== position.outlook) outlook.textContent = position.outlook;
    outlook.dataset.prospect = position.prospect;
    const isBlocked = !position.isOver && position.rows.some((row) => row.includes("!"));
    const words = position.message || (isBlocked ? "It doesn't fit here: move it or turn it." : "");
    message.textContent = isWatching ? "The strategy is playing." : words;
    spoken.textContent = position.description;

    const wanted = JSON.stringify(position.blunder);
    if (wanted === shownBlunder) return;
    shownBlunder = wanted;
    fill(blunder);
    if (!position.blunder) return;
    const { piece: number, letters, rows } = position.blunder;
    const back = button([icon("undo"), "Go back to it"], () => {
      rewind(letters);
      well.focus();
    });
    const blame = h("p", {}, h("strong", {}, `Piece ${number} threw the game away.`));
    const picture = wellPicture(rows, "That move", position.height);
    fill(blunder, div("blunder", picture, div("stack", blame, back)));
  }

  const status = h("div", { class: "status", role: "status" }, outlook, message, spoken);
  return { well, status, blunder, sides: [score, pieces] as const, show };
}
