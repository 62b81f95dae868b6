import { readFileSync, writeFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { instantiate } from "./src/engine/instance.ts";

const ENGINES = "../target/wasm/wasm32-unknown-unknown/web/gridproof_wasm.wasm";

/** The fonts' licence asks to travel with them. */
const fontLicences: Plugin = {
  name: "font-licences",
  generateBundle() {
    const read = (font: string) =>
      readFileSync(`node_modules/@fontsource-variable/${font}/LICENSE`, "utf8");
    const source = ["figtree", "fraunces"].map(read).join("\n\n");
    this.emitFile({ type: "asset", fileName: "font-licences.txt", source });
  },
};

/** The engines describe their own jobs, so the page's types can't drift from them. */
const jobTypes: Plugin = {
  name: "job-types",
  async buildStart() {
    const run = await instantiate(await WebAssembly.compile(readFileSync(ENGINES)), () => {});
    writeFileSync("src/engine/generated.ts", `${run("types", null)}`);
  },
};

export default defineConfig({
  base: "./",
  plugins: [fontLicences, jobTypes],
  resolve: { alias: [{ find: /^@engines/, replacement: `${import.meta.dirname}/${ENGINES}` }] },
  build: { assetsInlineLimit: 0, modulePreload: false },
});
