import { startRouter } from "./app/router";
import { buildShell } from "./app/shell";
import { clearPage } from "./clear/page";
import { dominoesPage } from "./dominoes/page";
import { loadEngines } from "./engine/direct";
import { homePage } from "./home/page";
import { proofPage } from "./proof/page";
import { spiralPage } from "./spiral/page";
import { tetrisPage } from "./tetris/page";

const pages = [homePage, dominoesPage, tetrisPage, clearPage, spiralPage, proofPage];

loadEngines().then(
  () => startRouter(pages, buildShell(pages)),
  (error: unknown) => {
    const message = `The engines could not be loaded (${error}). Reload, or try a newer browser.`;
    document.getElementById("loading")?.replaceChildren(message);
  },
);
