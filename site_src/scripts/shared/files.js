// Fetches the data files that the build wrote.

import { fetchBytes } from "../viewer/loading/download.js";

const KEPT_FILES = 48;

/** @type {Map<string, Promise<any>>} Least recently used first. */
const kept = new Map();

const settings = document.getElementById("settings");
const root = settings?.dataset.root ?? "";

/** @param {string} address Relative to the top of the site. */
export const siteUrl = (address) => root + address;

/** The page's settings, which its template writes. */
export const readSettings = () => JSON.parse(settings?.textContent ?? "");

/** @param {string} address */
export function loadJson(address) {
  const loading = kept.get(address) ?? download(address);
  kept.delete(address);
  kept.set(address, loading);
  if (kept.size > KEPT_FILES) kept.delete([...kept.keys()][0]);
  return loading;
}

/** @param {string} address */
async function download(address) {
  try {
    return await new Response(await fetchBytes(siteUrl(address), "default", {})).json();
  } catch (cause) {
    kept.delete(address);
    throw new DownloadError(address, { cause });
  }
}

export class DownloadError extends Error {}

/**
 * Code that loads late can fail as data can.
 * @template Module
 * @param {Promise<Module>} importing
 */
export const loadModule = (importing) =>
  importing.catch((cause) => Promise.reject(new DownloadError("code", { cause })));

/**
 * One item from a list that is split over several files.
 * @param {(string | null)[]} addresses A file with nothing in it is null.
 * @param {number} perFile
 * @param {number} position
 */
export async function loadItem(addresses, perFile, position) {
  const address = addresses[Math.floor(position / perFile)];
  return address ? (await loadJson(address))[position % perFile] : undefined;
}
