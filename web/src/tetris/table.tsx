// A game as it stands: the pieces beside the well, and what the engines say of it.

import type { ComponentChildren } from "preact";
import type { CaptionedField, TetrisPosition } from "../engine/jobs";
import { Button } from "../ui/controls";
import { Well } from "../ui/wells";

function Entry({ name, children }: { name: string; children: ComponentChildren }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

export function Score({ position }: { position?: TetrisPosition }) {
  return (
    <dl class="side">
      {position && (
        <>
          <Entry name="Placed">{position.played}</Entry>
          <Entry name="Rows">{position.cleared}</Entry>
        </>
      )}
    </dl>
  );
}

export function Pieces({ position }: { position?: TetrisPosition }) {
  const piece = ([name, rows]: CaptionedField, place = 0) => (
    <Well key={place} rows={rows} label={name} width={`${rows[0]?.length}em`} />
  );
  return (
    <dl class="side">
      {position?.held && <Entry name="Hold">{piece(position.held)}</Entry>}
      {position && position.next.length > 0 && (
        <Entry name="Next">{position.next.map(piece)}</Entry>
      )}
    </dl>
  );
}

export function messageOf({ message, isOver, rows }: TetrisPosition): string {
  const isBlocked = !isOver && rows.some((row) => row.includes("!"));
  return message || (isBlocked ? "It doesn't fit here: move it or turn it." : "");
}

export function Blunder(props: { position: TetrisPosition; rewind(letters: number): void }) {
  const { blunder, height } = props.position;
  return (
    blunder && (
      <div class="blunder">
        <Well rows={blunder.rows} label="That move" height={height} />
        <div class="stack">
          <p>
            <strong>Piece {blunder.piece} threw the game away.</strong>
          </p>
          <Button icon="undo" onPress={() => props.rewind(blunder.letters)}>
            Go back to it
          </Button>
        </div>
      </div>
    )
  );
}
