import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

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

export default defineConfig({
  base: "./",
  plugins: [fontLicences],
  resolve: { alias: [{ find: /^@engines/, replacement: `${import.meta.dirname}/${ENGINES}` }] },
  build: { assetsInlineLimit: 0, modulePreload: false },
});
