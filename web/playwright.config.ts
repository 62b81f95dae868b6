import { defineConfig } from "@playwright/test";
import { findBrowser } from "./tests/browsers";

const PORT = 4783;
/** A sub-path, as on most static hosts. */
const BASE = "/some/school/";

const executablePath = findBrowser("Chromium", ["chromium", "chromium-browser", "google-chrome"]);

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
