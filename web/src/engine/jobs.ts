// The jobs of crates/wasm. Their types are generated from its source, when the page is built.

import type { Jobs } from "./generated";

export type * from "./generated";
export type JobName = keyof Jobs;
export type Question<J extends JobName> = Jobs[J][0];
export type Answer<J extends JobName> = Jobs[J][1];

export type Pair = [number, number];
export type CaptionedField = [caption: string, rows: string[]];
