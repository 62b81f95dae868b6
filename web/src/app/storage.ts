// Storage may be switched off or full. The page then only forgets more.

type Area = "localStorage" | "sessionStorage";

export function recall(area: Area, key: string): string | null {
  try {
    return window[area].getItem(`gridproof/${key}`);
  } catch {
    return null;
  }
}

export function remember(area: Area, key: string, value: string): void {
  try {
    window[area].setItem(`gridproof/${key}`, value);
  } catch {}
}
