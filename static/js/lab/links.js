/** Links that reproduce a run. Strategy files go after the #, where no server limits the length. */

/**
 * @param {string} path
 * @param {URLSearchParams} settings
 */
export function linkTo(path, settings) {
  const url = new URL(path, location.href);
  url.search = String(new URLSearchParams([...settings].filter(([key]) => key !== "own")));
  url.hash = String(new URLSearchParams([...settings].filter(([key]) => key === "own")));
  return url.href;
}

/** The settings in this page's address. */
export function linkedSettings() {
  const parts = [location.search, location.hash.slice(1)];
  return new URLSearchParams(parts.flatMap((part) => [...new URLSearchParams(part)]));
}
