// Runs before a page's own scripts. blogmap/stages/rendering/tab.py calls these four functions.
(() => {
  const LONGEST_TIMER = 3000; // milliseconds; a page that waits longer than this is not drawing itself
  const SCROLL_SHARE = 0.8; // of the window at a time, so that a list which draws only what is seen skips no row
  const { setTimeout: later, clearTimeout: cancel } = window;
  const timers = new Set();
  let depth = 0;

  // A page is waited for while it has timers. A clock sets each from the last, so a third in a chain is none.
  window.setTimeout = (work, delay, ...values) => {
    if (typeof work !== "function") return later(work, delay);
    const own = depth + 1;
    const timer = later(() => {
      timers.delete(timer);
      depth = own;
      try {
        work(...values);
      } finally {
        depth = 0;
      }
    }, delay);
    if (own < 3 && !(delay > LONGEST_TIMER)) timers.add(timer);
    return timer;
  };
  window.clearTimeout = window.clearInterval = (timer) => {
    timers.delete(timer);
    cancel(timer);
  };

  const nextFrame = () => new Promise((done) => requestAnimationFrame(() => later(done)));
  const squeezed = (element) => element.textContent.replace(/\s+/g, "");

  /** The window, and the parts of the page that have a scroll bar of their own. */
  function scrollers() {
    const scrolls = (element) =>
      element.scrollHeight > element.clientHeight && /auto|scroll/.test(getComputedStyle(element).overflowY);
    return [document.scrollingElement, ...[...document.querySelectorAll("body, body *")].filter(scrolls)];
  }

  function scrollOnce(element) {
    const before = element.scrollTop;
    element.scrollBy({ top: Math.min(element.clientHeight, innerHeight) * SCROLL_SHARE, behavior: "instant" });
    return element.scrollTop > before;
  }

  Object.defineProperty(window, "blogmap", {
    value: Object.freeze({
      /** What changes while a page is being drawn. */
      look: () => ({
        hasLoaded: document.readyState === "complete",
        timers: timers.size,
        elements: document.getElementsByTagName("*").length,
        text: document.body?.textContent.length,
      }),

      /** Null if it is too large. What <noscript> holds is no part of a page whose scripts have run. */
      drawn(largest) {
        document.querySelectorAll("noscript").forEach((element) => element.remove());
        // eslint-disable-next-line no-restricted-properties -- it is read, and not written
        const html = `<!doctype html>${document.documentElement.outerHTML}`;
        return html.length > largest ? null : { html, base: document.baseURI };
      },

      /** Says whether anything moved. A page that is too short to scroll is told of a scroll all the same. */
      async scroll() {
        const elements = scrollers();
        let [hasMoved, hasChanged] = [false, false];
        const observer = new MutationObserver(() => (hasChanged = true));
        observer.observe(document, { childList: true, characterData: true, subtree: true });
        while (!hasChanged && elements.filter(scrollOnce).length) {
          hasMoved = true;
          await nextFrame();
        }
        observer.disconnect();
        if (!hasMoved) document.dispatchEvent(new Event("scroll", { bubbles: true }));
        return hasMoved;
      },

      /** The last such element that can be seen, since a pager follows the rows. */
      press(tag, classes, text) {
        const isIt = (element) =>
          (element.getAttribute("class") ?? "") === classes && squeezed(element) === text && element.checkVisibility();
        [...document.getElementsByTagName(tag)].findLast(isIt)?.click();
      },
    }),
  });
})();
