// The shapes of the files that sceneboard/site/gallery writes.

/** @import {Details, Media, Picture, Summary} from "../explorer/shapes.js" */

/** @typedef {{case: string, name: string, url: string | null, poster: Picture | null}} Video */
/** @typedef {Summary & {byCase: string[], byModel: {opening: string, whole: string}[], videos: Video[]}} Track */

/** @typedef {Details & {media: (Media | null)[], prompt?: string, references?: Media[]}} Group */

export {};
