/** The engines' messages start in lower case, and have no full stop. */
export function sentence(message: string): string {
  const isName = /^\S*[.\d]\S*:/.test(message);
  const started = isName ? message : message.charAt(0).toUpperCase() + message.slice(1);
  return /[.?!]$/.test(started) ? started : `${started}.`;
}

export function grouped(count: number): string {
  return count.toLocaleString("en");
}
