// One state for each page. It is kept in the address and nowhere else, so a reload, a link and Back agree.

const HUB = "https://huggingface.co";

/** @typedef {Record<string, string | string[] | undefined>} Fields */

/**
 * Empty fields are left out; a list repeats its key.
 * @param {Fields} fields
 */
export function queryOf(fields) {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(fields)) {
    for (const item of Array.isArray(value) ? value : value ? [value] : []) query.append(key, item);
  }
  return query.toString().replaceAll("%2C", ",");
}

/**
 * Makes a page's state. Each method that takes `changes` leaves the other fields as they are.
 * @template {Record<string, string | string[]>} State
 * @param {string} page Such as "cases"; "" for the home page. The Hub hands its query to the home page
 *   alone, which sends the reader on to this one.
 * @param {State} blank Every field, as "" or []. An empty field stands for the default.
 */
export function pageState(page, blank) {
  /** @type {((state: State) => void)[]} */
  const watchers = [];

  function read(search = location.search) {
    const query = new URLSearchParams(search);
    const fields = Object.entries(blank).map(([key, empty]) => [
      key,
      Array.isArray(empty) ? query.getAll(key) : (query.get(key) ?? ""),
    ]);
    return /** @type {State} */ (Object.fromEntries(fields));
  }

  /**
   * @param {Partial<State>} changes
   * @param {"pushState" | "replaceState"} method
   * @param {unknown} mark What the history keeps with the entry.
   */
  function write(changes, method = "replaceState", mark = history.state) {
    const fields = { ...read(), ...changes };
    const query = queryOf(fields);
    if (query !== queryOf(read())) {
      history[method](mark, "", `${location.pathname}${query && "?"}${query}${location.hash}`);
    }
    // Posting to a parent of another origin would only log an error.
    if (parent !== window && (location.ancestorOrigins?.[0] ?? HUB) === HUB) {
      parent.postMessage({ queryString: queryOf({ page, ...fields }), hash: location.hash }, HUB);
    }
  }

  /** @type {typeof write} */
  function change(...how) {
    write(...how);
    for (const watcher of watchers) watcher(read());
  }

  return {
    read,
    /** Calls `show` now, and after each change and each Back or Forward. */
    watch(/** @type {(state: State) => void} */ show) {
      if (!watchers.length) addEventListener("popstate", () => change({}));
      watchers.push(show);
      show(read());
    },
    /** A step that Back undoes. */
    push: (/** @type {Partial<State>} */ changes) => change(changes, "pushState", null),
    /** A change too small for a step of its own, such as a typed letter. */
    replace: (/** @type {Partial<State>} */ changes) => change(changes),
    /** Records what the page already shows, such as a dragged camera. No watcher is called. */
    record: (/** @type {Partial<State>} */ changes) => write(changes),
    /** Opens a dialog, as a step that Back and `close` both undo. */
    open: (/** @type {Partial<State>} */ changes) => change(changes, "pushState", "dialog"),
    /** Closes a dialog. `changes` empties its fields, for a reader who arrived with it open. */
    close(/** @type {Partial<State>} */ changes) {
      if (history.state !== "dialog") return change(changes);
      // Without its mark, a second call cannot go back a second step.
      history.replaceState(null, "");
      history.back();
    },
  };
}
