// What surrounds every screen: the header, the navigation, notices and dropped files.

import { copyButton } from "../ui/clipboard";
import { iconButton } from "../ui/controls";
import { h } from "../ui/dom";
import { icon } from "../ui/icons";
import { noticeArea } from "../ui/notice";
import type { Page } from "./page";
import { startTheme, switchTheme } from "./theme";

export interface Shell {
  present(page: Page, screen: HTMLElement): void;
  /** Makes a page's tab lead back to this state. */
  link(page: Page, address: string): void;
  onDrop(open: (file: File) => void): void;
}

export function buildShell(pages: Page[]): Shell {
  const tabs = new Map<Page, HTMLAnchorElement>();
  for (const page of pages) {
    if (page.tab) tabs.set(page, h("a", {}, icon(page.tab.icon), h("span", {}, page.tab.label)));
  }
  const main = h("main", { tabindex: "-1" });
  startTheme();
  document.body.replaceChildren(
    h(
      "header",
      { class: "top" },
      h("a", { class: "brand", href: "#/" }, h("img", { src: "icon.svg", alt: "" }), "gridproof"),
      h("nav", { "aria-label": "Pages" }, ...tabs.values()),
      copyButton("Copy link", () => location.href, "link"),
      iconButton("theme", "Switch between light and dark", switchTheme),
    ),
    noticeArea,
    main,
  );

  return {
    present(page, screen) {
      const isFirst = !main.hasChildNodes();
      document.title = page.tab ? `${page.title} · gridproof` : page.title;
      for (const [owner, tab] of tabs) tab.ariaCurrent = owner === page ? "page" : null;
      main.replaceChildren(screen);
      scrollTo(0, 0);
      if (!isFirst) main.focus({ preventScroll: true });
    },
    link: (page, address) => tabs.get(page)?.setAttribute("href", address),
    onDrop: listenForFiles,
  };
}

function listenForFiles(open: (file: File) => void): void {
  const highlight = (isOn: boolean) => document.body.classList.toggle("dropping", isOn);
  addEventListener("dragover", (event) => {
    if (highlight(event.dataTransfer?.types.includes("Files") ?? false)) event.preventDefault();
  });
  addEventListener("dragleave", () => highlight(false));
  addEventListener("drop", (event) => {
    highlight(false);
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    open(file);
  });
}
