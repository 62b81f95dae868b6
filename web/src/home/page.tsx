import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { randomSeed } from "../app/address";
import { definePage } from "../app/page";
import { ask } from "../engine/direct";
import type { Pair } from "../engine/jobs";
import { drawSpiral } from "../spiral/picture";
import { Picture } from "../tilings/picture";
import { plainViewing } from "../tilings/state";
import { fitted, View } from "../ui/camera";
import { Button } from "../ui/controls";
import { mounting, useLatest, useOwn } from "../ui/hooks";
import { Icon } from "../ui/icons";
import { type Pen, Surface } from "../ui/surface";
import { useTask } from "../ui/task";
import { Well } from "../ui/wells";

/** Small enough for the joints to show. */
const ORDER = innerWidth < 600 ? 22 : 36;
const FORM = { side: 5, heading: "east", turn: "right", outward: false } as const;

export const homePage = definePage({
  path: "",
  title: "gridproof: three games on a grid",
  keys: {},
  Screen,
});

function Still(props: { size: Pair; draw(pen: Pen, view: View): void }) {
  const latest = useLatest(props);
  const surface = useOwn((closed) => {
    const paint = (pen: Pen, width: number, height: number) =>
      latest.current.draw(pen, new View(fitted(latest.current.size, width, height), width, height));
    return new Surface(paint, closed);
  });
  useLayoutEffect(() => surface.redraw());
  return <span class="still" aria-hidden="true" ref={mounting(surface.canvas)} />;
}

function Diamond() {
  const [region, [seed, setSeed]] = [`aztec-${ORDER}`, useState(randomSeed)];
  const { answer } = useTask("tiling.view", { ...plainViewing(region), seed });
  const picture = useMemo(() => answer && new Picture(answer), [answer]);
  return (
    <figure>
      <a
        href={`#/dominoes?region=${region}&seed=${seed}`}
        aria-label="Open this random tiling of a diamond"
      >
        <Still size={[2 * ORDER, 2 * ORDER]} draw={(pen, view) => picture?.draw(pen, view)} />
      </a>
      <figcaption>
        <span>Every tiling was as likely as this one. Yet the corners freeze.</span>
        <Button icon="shuffle" onPress={() => setSeed(randomSeed())}>
          Another
        </Button>
      </figcaption>
    </figure>
  );
}

function Card(props: { title: string; words: string; children: ComponentChildren }) {
  return (
    <a class="card" href={`#/${props.title.toLowerCase()}`}>
      <div class="thumbnail">{props.children}</div>
      <h2>
        {props.title}
        <Icon name="right" />
      </h2>
      <p>{props.words}</p>
    </a>
  );
}

function Screen() {
  const board = useOwn(
    () => new Picture(ask("tiling.view", { ...plainViewing("6x5"), seed: "3" })),
  );
  return (
    <div class="home">
      <div class="hero">
        <div>
          <h1>
            Three games on&nbsp;a&nbsp;grid, <em>solved exactly.</em>
          </h1>
          <p class="intro">
            Paint a shape, play an opponent that never errs, or wander over eighteen quintillion
            numbers. It all runs here, in your browser.
          </p>
          <p class="chips">
            <a class="button primary" href="#/dominoes">
              Start painting
              <Icon name="right" />
            </a>
            <a class="button" href="#/proof">
              Check a proof
            </a>
          </p>
        </div>
        <Diamond />
      </div>
      <div class="cards">
        <Card
          title="Dominoes"
          words="Paint any shape, and see dominoes cover it, or see exactly why they can't."
        >
          <Still size={[6, 5]} draw={(pen, view) => board.draw(pen, view)} />
        </Card>
        <Card
          title="Tetris"
          words="Can you last for ever in a tiny well, when every piece is the worst one for you?"
        >
          <Well rows={[".@@..", "..@..", "#**..", "##*##", "###.#"]} />
        </Card>
        <Card
          title="Spiral"
          words="Numbers wind round a square four billion cells wide. Visit any of them."
        >
          <Still size={[5, 5]} draw={(pen, view) => drawSpiral(pen, view, FORM)} />
        </Card>
      </div>
    </div>
  );
}
