const STALL_MS = 20_000;

/**
 * @typedef {object} DownloadOptions
 * @property {AbortSignal} [signal]
 * @property {(fraction: number) => void} [onProgress]
 * @property {boolean} [fresh] go past the browser's cache from the start
 */

/**
 * Download a file and decode it. If either step fails, try once more, past the browser's cache.
 * @template T
 * @param {string} url
 * @param {(bytes: ArrayBuffer) => T | Promise<T>} decode
 * @param {DownloadOptions} [options]
 * @returns {Promise<T>}
 */
export async function download(url, decode, options = {}) {
  try {
    return await decode(await fetchBytes(url, options.fresh ? "reload" : "default", options));
  } catch {
    options.signal?.throwIfAborted();
    return decode(await fetchBytes(url, "reload", options));
  }
}

/**
 * One try. It gives up only when no data has come for a while, however long the whole takes.
 * @param {string} url
 * @param {RequestCache} cache
 * @param {DownloadOptions} options
 */
export async function fetchBytes(url, cache, { signal, onProgress }) {
  signal?.throwIfAborted();
  const stop = new AbortController();
  // AbortSignal.any would do this, but older browsers lack it.
  const passOn = () => stop.abort(signal?.reason);
  signal?.addEventListener("abort", passOn);
  let stall = 0;
  function restartClock() {
    clearTimeout(stall);
    stall = setTimeout(() => stop.abort(new Error(`${url} timed out`)), STALL_MS);
  }
  try {
    restartClock();
    const response = await fetch(url, { cache, signal: stop.signal });
    restartClock();
    if (!response.ok || !response.body) throw new Error(`${url} answered ${response.status}`);

    const length = Number(response.headers.get("Content-Length"));
    const reader = response.body.getReader();
    const chunks = [];
    let received = 0;
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      restartClock();
      chunks.push(read.value);
      received += read.value.length;
      if (length) onProgress?.(Math.min(1, received / length));
    }
    return joined(chunks, received);
  } finally {
    signal?.removeEventListener("abort", passOn);
    clearTimeout(stall);
  }
}

/**
 * @param {Uint8Array[]} chunks
 * @param {number} length
 */
function joined(chunks, length) {
  const bytes = new Uint8Array(length);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes.buffer;
}
