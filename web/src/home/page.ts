import { randomSeed } from "../app/address";
import { definePage, type Screen } from "../app/page";
import { Picture } from "../dominoes/picture";
import { plainViewing } from "../dominoes/state";
import { ask } from "../engine/direct";
import type { Pair } from "../engine/jobs";
import { Lane } from "../engine/lane";
import { drawSpiral } from "../spiral/picture";
import { fitted, View } from "../ui/camera";
import { button } from "../ui/controls";
import { div, h } from "../ui/dom";
import { icon } from "../ui/icons";
import { type Pen, Surface } from "../ui/surface";
import { wellPicture } from "../ui/wells";

/** Small enough for the joints to show. */
const ORDER = innerWidth < 600 ? 22 : 36;

export const homePage = definePage({
  path: "",
  title: "gridproof: three games on a grid",
  keys: {},
  create: (_, closed) => create(closed),
});

function still(size: Pair, draw: (pen: Pen, view: View) => void, closed: AbortSignal): Surface {
  const paint = (pen: Pen, width: number, height: number) =>
    draw(pen, new View(fitted(size, width, height), width, height));
  const surface = new Surface(paint, closed);
  surface.canvas.ariaHidden = "true";
  return surface;
}

function diamond(closed: AbortSignal): HTMLElement {
  const [lane, region] = [new Lane(closed), `aztec-${ORDER}`];
  let picture: Picture | undefined;
  const surface = still([2 * ORDER, 2 * ORDER], (pen, view) => picture?.draw(pen, view), closed);
  const link = h("a", { "aria-label": "Open this random tiling of a diamond" }, surface.canvas);
  const drawAnother = () => {
    const seed = randomSeed();
    lane.run({
      job: "domino.view",
      question: { ...plainViewing(region), seed },
      onAnswer: (shown) => {
        picture = new Picture(shown);
        link.href = `#/dominoes?region=${region}&seed=${seed}`;
        surface.redraw();
      },
    });
  };
  drawAnother();
  const caption = h("span", {}, "Every tiling was as likely as this one. Yet the corners freeze.");
  const another = button([icon("shuffle"), "Another"], drawAnother);
  return h("figure", {}, link, h("figcaption", {}, caption, another));
}

function card(path: string, title: string, words: string, picture: Element): HTMLElement {
  return h(
    "a",
    { class: "card", href: `#/${path}` },
    div("thumbnail", picture),
    h("h2", {}, title, icon("right")),
    h("p", {}, words),
  );
}

function create(closed: AbortSignal): Screen<object> {
  const board = new Picture(ask("domino.view", { ...plainViewing("6x5"), seed: "3" }));
  const form = { side: 5, heading: "east", turn: "right", outward: false } as const;
  const element = div(
    "home",
    div(
      "hero",
      h(
        "div",
        {},
        h("h1", {}, "Three games on\u00a0a\u00a0grid, ", h("em", {}, "solved exactly.")),
        h(
          "p",
          { class: "intro" },
          "Paint a shape, play an opponent that never errs, or wander over eighteen quintillion numbers. It all runs here, in your browser.",
        ),
        h(
          "p",
          { class: "chips" },
          h("a", { class: "button primary", href: "#/dominoes" }, "Start painting", icon("right")),
          h("a", { class: "button", href: "#/proof" }, "Check a proof"),
        ),
      ),
      diamond(closed),
    ),
    div(
      "cards",
      card(
        "dominoes",
        "Dominoes",
        "Paint any shape, and see dominoes cover it, or see exactly why they can't.",
        still([6, 5], (pen, view) => board.draw(pen, view), closed).canvas,
      ),
      card(
        "tetris",
        "Tetris",
        "Can you last for ever in a tiny well, when every piece is the worst one for you?",
        wellPicture([".@@..", "..@..", "#**..", "##*##", "###.#"]),
      ),
      card(
        "spiral",
        "Spiral",
        "Numbers wind round a square four billion cells wide. Visit any of them.",
        still([5, 5], (pen, view) => drawSpiral(pen, view, form), closed).canvas,
      ),
    ),
  );
  return { element, show() {} };
}
