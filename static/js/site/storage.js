// A browser may refuse storage, or have no room left in it.

/**
 * @template T
 * @param {(storage: Storage) => T} use
 */
export function ifAllowed(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
