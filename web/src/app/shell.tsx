// What surrounds every screen: the header, the navigation and notices.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { CopyButton } from "../ui/clipboard";
import { IconButton } from "../ui/controls";
import { Icon } from "../ui/icons";
import { Notices } from "../ui/notice";
import type { Page } from "./page";
import { changer, lastAddress, route } from "./router";
import { switchTheme } from "./theme";

export function Shell({ pages }: { pages: Page[] }) {
  const { page, state } = route.value ?? { page: pages[0] as Page, state: {} };
  const [main, isFirst] = [useRef<HTMLElement>(null), useRef(true)];
  const change = useMemo(() => changer(page), [page]);
  useLayoutEffect(() => {
    document.title = page.tab ? `${page.title} · gridproof` : page.title;
    scrollTo(0, 0);
    if (!isFirst.current) main.current?.focus({ preventScroll: true });
    isFirst.current = false;
  }, [page, main, isFirst]);
  const tab = (own: Page) =>
    own.tab && (
      <a key={own.path} href={lastAddress(own)} aria-current={own === page ? "page" : undefined}>
        <Icon name={own.tab.icon} />
        <span>{own.tab.label}</span>
      </a>
    );
  return (
    <>
      <header class="top">
        <a class="brand" href="#/">
          <img src="icon.svg" alt="" />
          gridproof
        </a>
        <nav aria-label="Pages">{pages.map(tab)}</nav>
        <CopyButton label="Copy link" text={() => location.href} icon="link" />
        <IconButton icon="theme" label="Switch between light and dark" onPress={switchTheme} />
      </header>
      <Notices />
      <main ref={main} tabIndex={-1}>
        <page.Screen key={page.path} state={state} change={change} />
      </main>
    </>
  );
}
