import { render } from "preact";
import { startRouter } from "./app/router";
import { Shell } from "./app/shell";
import { startTheme } from "./app/theme";
import { clearPage } from "./clear/page";
import { loadEngines } from "./engine/direct";
import { homePage } from "./home/page";
import { proofPage } from "./proof/page";
import { spiralPage } from "./spiral/page";
import { tetrisPage } from "./tetris/page";
import { tilingsPage } from "./tilings/page";
import { listenForFiles } from "./ui/files";
import { holdStillWhilePressed } from "./ui/rendering";

const pages = [homePage, tilingsPage, tetrisPage, clearPage, spiralPage, proofPage];

loadEngines().then(
  () => {
    holdStillWhilePressed();
    startTheme();
    listenForFiles();
    startRouter(pages);
    document.body.replaceChildren();
    render(<Shell pages={pages} />, document.body);
  },
  (error: unknown) => {
    const message = `The engines could not be loaded (${error}). Reload, or try a newer browser.`;
    document.getElementById("loading")?.replaceChildren(message);
  },
);
