const STALL_MS = 20_000;
const TOTAL_MS = 90_000;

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
 * @param {string} url
 * @param {RequestCache} cache
 * @param {DownloadOptions} options
 */
async function fetchBytes(url, cache, { signal, onProgress }) {
  const timeout = new AbortController();
  /** @param {number} delay */
  const abortAfter = (delay) => setTimeout(() => timeout.abort(new Error(`${url} timed out`)), delay);
  const total = abortAfter(TOTAL_MS);
  let stall = abortAfter(STALL_MS);
  try {
    const either = signal ? AbortSignal.any([signal, timeout.signal]) : timeout.signal;
    const response = await fetch(url, { cache, signal: either });
    if (!response.ok || !response.body) throw new Error(`${url} answered ${response.status}`);

    const length = Number(response.headers.get("Content-Length"));
    const reader = response.body.getReader();
    const chunks = [];
    let received = 0;
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      clearTimeout(stall);
      stall = abortAfter(STALL_MS);
      chunks.push(read.value);
      received += read.value.length;
      if (length) onProgress?.(Math.min(1, received / length));
    }
    return joined(chunks, received);
  } finally {
    clearTimeout(total);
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
