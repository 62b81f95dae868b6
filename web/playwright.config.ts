import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const PORT = 4783;
/** A sub-path, as on most static hosts. */
const BASE = "/some/school/";

const folders = (process.env.PATH ?? "").split(delimiter);
const browsers = ["chromium", "chromium-browser", "google-chrome"];
const candidates = browsers.flatMap((name) => folders.map((folder) => join(folder, name)));
const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
if (!executablePath) throw new Error("Install Chromium, or set CHROMIUM to its path.");

export default defineConfig({
  projects: ["tests", "benches"].map((name) => ({ name, testDir: name })),
  outputDir: "../target/web-tests",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    baseURL: `http://127.0.0.1:${PORT}${BASE}`,
    actionTimeout: 30_000,
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: { executablePath, args: ["--disable-gpu", "--disable-quic"] },
  },
  webServer: {
    command: `vite preview --host 127.0.0.1 --port ${PORT} --strictPort --base ${BASE}`,
    url: `http://127.0.0.1:${PORT}${BASE}`,
  },
});
