import { clamp } from "../ui/camera";
import type { Control } from "../ui/controls";
import { fill, h } from "../ui/dom";
import { ARROWS } from "../ui/viewport";

const WIDTH = 10;

/** A field to paint by dragging, or with the arrows and Space. Its rows are like `XXXX______`. */
export function fieldPainter(onStroke: (rows: string[]) => void): Control<string[]> {
  const element = h("div", { class: "painter", role: "group", "aria-label": "The field" });
  let squares: HTMLElement[] = [];
  let fills: boolean | undefined;

  const isFilled = (square: HTMLElement) => square.ariaChecked === "true";
  const squareAt = (event: PointerEvent) => {
    const target = document.elementFromPoint(event.clientX, event.clientY);
    return squares.find((square) => square === target);
  };
  const finish = () => {
    const marks = squares.map((square) => (isFilled(square) ? "X" : "_")).join("");
    onStroke(marks.match(/.{10}/g) ?? []);
  };
  const paint = (square: HTMLElement | undefined) => {
    if (square && fills !== undefined) square.ariaChecked = String(fills);
  };

  element.addEventListener("pointerdown", (event) => {
    const square = squareAt(event);
    if (!square || event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    fills = !isFilled(square);
    paint(square);
  });
  element.addEventListener("pointermove", (event) => paint(squareAt(event)));
  element.addEventListener("lostpointercapture", () => {
    if (fills !== undefined) finish();
    fills = undefined;
  });
  element.addEventListener("keydown", (event) => {
    const [square, arrow] = [event.target as HTMLElement, ARROWS[event.key]];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (arrow) {
      const index = squares.indexOf(square);
      const column = clamp((index % WIDTH) + arrow[0], 0, WIDTH - 1);
      const row = clamp(Math.floor(index / WIDTH) + arrow[1], 0, squares.length / WIDTH - 1);
      squares[row * WIDTH + column]?.focus();
    } else if (event.key === " " || event.key === "Enter") {
      square.ariaChecked = String(!isFilled(square));
      finish();
    } else {
      return;
    }
    event.preventDefault();
  });
  element.addEventListener("focusin", (event) => {
    for (const square of squares) square.tabIndex = square === event.target ? 0 : -1;
  });

  function show(rows: string[]): void {
    const marks = [...rows.join("")];
    if (marks.length !== squares.length) {
      squares = marks.map((_, index) => {
        const label = `Column ${(index % WIDTH) + 1}, row ${rows.length - Math.floor(index / WIDTH)}`;
        return h("div", { role: "checkbox", "aria-label": label, tabindex: index ? -1 : 0 });
      });
      fill(element, ...squares);
    }
    squares.forEach((square, index) => {
      square.ariaChecked = String(marks[index] === "X");
    });
  }

  return { element, show };
}
