// Links between the pages.

import { queryOf } from "./page-state.js";

/**
 * The explorer's address, from the top of the site.
 * @param {{track: string} & import("./page-state.js").Fields} fields
 */
export const caseAddress = (fields) => `cases.html?${queryOf(fields)}`;

/**
 * A model's own page, from the top of the site.
 * @param {string} id
 */
export const modelAddress = (id) => `models.html?${new URLSearchParams({ id })}`;
