// Everything in a scene that has a name: its parts, and a molecule's residues and atoms.

/**
 * @import { Point } from "../viewer/camera/pose.js"
 * @typedef {{ names: string[], positions: Point[] }} Atoms A protein's are named chain/residue/atom.
 * @typedef {object} Entry
 * @property {string} name
 * @property {"part" | "residue" | "atom"} kind
 * @property {string[]} parts Those that draw it. An atom in a cartoon has none.
 * @property {Point[]} points Where its atoms are.
 */

export class Catalogue {
  /** @type {Map<string, Entry>} Parts, then residues, then atoms. */
  #entries = new Map();
  #atoms;

  /** @param {string[]} parts @param {Atoms} [atoms] */
  constructor(parts, atoms = { names: [], positions: [] }) {
    this.#atoms = atoms;
    this.parts = parts;
    const [drawn, atomNames] = [new Set(parts), new Set(atoms.names)];
    /** @param {string} name @param {Entry["kind"]} kind */
    const entry = (name, kind) => {
      const found = this.#entries.get(name) ?? { name, kind, parts: [], points: [] };
      this.#entries.set(name, found);
      return found;
    };
    for (const name of parts) if (!atomNames.has(name)) entry(name, "part").parts.push(name);
    for (const kind of /** @type {const} */ (["residue", "atom"])) {
      for (const [at, name] of atoms.names.entries()) {
        const ownName = kind === "atom" ? name : name.slice(0, Math.max(0, name.lastIndexOf("/")));
        if (!ownName) continue;
        const holder = entry(ownName, kind);
        holder.points.push(atoms.positions[at]);
        if (drawn.has(name)) holder.parts.push(name);
      }
    }
  }

  get hasAtoms() {
    return this.#atoms.names.length > 0;
  }

  /** The entries of those names that it knows. @param {string[]} names */
  named(names) {
    return names.flatMap((name) => this.#entries.get(name) ?? []);
  }

  /**
   * The entries that hold every word of the query, those with the most whole words first.
   * "his 87", "HIS87" and "A/HIS 87/NE2" all work.
   * @param {string} query
   */
  find(query) {
    const words = query
      .toLowerCase()
      .split(/[\s/]+/)
      .filter(Boolean);
    if (!words.length) return [...this.#entries.values()];
    /** @type {Entry[][]} By how many words are only a piece of one of the name's. */
    const ranks = Array.from({ length: words.length + 1 }, () => []);
    for (const entry of this.#entries.values()) {
      const joined = entry.name.toLowerCase().replaceAll(" ", "");
      if (!words.every((word) => joined.includes(word))) continue;
      const whole = [...entry.name.toLowerCase().split(/[\s/]+/), ...joined.split("/")];
      ranks[words.filter((word) => !whole.includes(word)).length].push(entry);
    }
    return ranks.flat();
  }

  /** @param {Point} point */
  nearestAtom([x, y, z]) {
    const { names, positions } = this.#atoms;
    if (!names.length) return null;
    const gaps = positions.map((atom) => Math.hypot(atom[0] - x, atom[1] - y, atom[2] - z));
    const closest = gaps.reduce((best, gap, at) => (gap < gaps[best] ? at : best), 0);
    return { name: names[closest], point: positions[closest] };
  }
}
