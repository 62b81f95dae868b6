// Where a region starts from: a board, the contest's board, a diamond, a hexagon, or a file.

import { matching, requireValid, whole } from "../app/address";
import { Button, Chips, Section } from "../ui/controls";
import { Field } from "../ui/field";
import { FileReader, type Start } from "./file-reader";

const STARTS = [
  ["Board", "8x8"],
  ["Contest", "contest-7-17-25-40"],
  ["Diamond", "aztec-24"],
  ["Hexagon", "hexagon-24-24-24"],
  ["Blank", "blank"],
] as const;
const SIDE = whole("1", 1n, 2n ** 32n - 1n);
const CONTEST = matching("7 17 25 40", /^\d+([\s,]+\d+){3}$/, "four numbers, such as 7 17 25 40");

export function Sources({ region, start }: Start) {
  const [kind = "", ...numbers] = region.split("-", 5);
  const [, width = "", height] = /^(\d+)x(\d+)$/.exec(kind) ?? [];
  const side = (label: string, value: string, regionOf: (side: string) => string) => (
    <Field
      key={label}
      label={label}
      part="region"
      value={value}
      apply={(text) => start(regionOf(requireValid(label, SIDE, text)))}
      numeric
    />
  );
  const cut = (text: string) =>
    start(`contest-${requireValid("the board", CONTEST, text).replace(/[\s,]+/g, "-")}`);
  return (
    <Section title="Start from">
      <Chips label="Regions to start from">
        {STARTS.map(([label, own]) => (
          <Button key={label} onPress={() => start(own)}>
            {label}
          </Button>
        ))}
      </Chips>
      {height !== undefined && (
        <div class="row">
          {side("Columns", width, (text) => `${text}x${height}`)}
          {side("Rows", height, (text) => `${width}x${text}`)}
        </div>
      )}
      {kind === "aztec" &&
        side("Order of the diamond", numbers.join(""), (text) => `aztec-${text}`)}
      {kind === "hexagon" && (
        <div class="row">
          {["Top side", "Upper right", "Lower right"].map((label, at) =>
            side(label, numbers[at] ?? "", (text) =>
              ["hexagon", ...numbers.with(at, text)].join("-"),
            ),
          )}
        </div>
      )}
      {kind === "contest" && (
        <Field
          label="The side, and the three cut cells"
          part="region"
          value={numbers.join(" ")}
          apply={cut}
        />
      )}
      <FileReader region={region} start={start} />
    </Section>
  );
}
