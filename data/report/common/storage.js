// What the browser keeps for the page. It may refuse to, and then the page only forgets.

/** `area` is "localStorage" or "sessionStorage". */
export function recall(area, key) {
  try {
    return JSON.parse(window[area].getItem(`blogmap ${key}`));
  } catch {
    return null;
  }
}

export function remember(area, key, value) {
  try {
    window[area].setItem(`blogmap ${key}`, JSON.stringify(value));
  } catch {}
}
