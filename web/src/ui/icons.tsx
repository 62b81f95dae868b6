const PATHS = {
  dominoes: "M3 4h11v6H3zM17 4h4v16h-4zM3 13h4v7H3zM10 13h4v7h-4z",
  tetris: "M4 4v16h16V4M8 7h8v4h-4v4H8z",
  clear: "M3 15h18v5H3zM9 15v5M15 15v5M12 3v7M5 6l3 4M19 6l-3 4",
  spiral: "M4 4h16v16H4V9h11v6H9.5v-2",
  proof: "M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  theme: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16v16M12 8h6.5M12 12h8M12 16h6.5",
  link: "M10 14l4-4M11 7l1.5-1.5a4 4 0 0 1 6 6L17 13M13 17l-1.5 1.5a4 4 0 0 1-6-6L7 11",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  open: "M12 16V5M7 9l5-5 5 5M5 20h14",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  close: "M6 6l12 12M18 6L6 18",
  tick: "M5 12.5l5 5 9-11",
  shuffle: "M4 4h16v16H4zM8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01M15.5 15.5h.01",
  left: "M19 12H5M11 6l-6 6 6 6",
  right: "M5 12h14M13 6l6 6-6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  drop: "M7 4l5 5 5-5M7 10l5 5 5-5M5 20h14",
  clockwise: "M19 9a7.5 7.5 0 1 0 .5 5M20 4v5h-5",
  anticlockwise: "M5 9a7.5 7.5 0 1 1-.5 5M4 4v5h5",
  hold: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  undo: "M5 9h9a5 5 0 0 1 0 10H9M9 5L5 9l4 4",
  hint: "M9.5 20h5M9 16c0-2-3-3-3-7a6 6 0 0 1 12 0c0 4-3 5-3 7z",
  play: "M7 5l12 7-12 7z",
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
