// The choice of help without answers. It holds for both puzzle tabs, and is no part of a link.
import { find } from "./dom.js";
import { keep, kept } from "./store.js";

const box = find("#no-spoilers");
box.checked = kept.no_spoilers === true;

/** @returns {{no_spoilers: boolean}} The field that a job's form gets. */
export const spoilersField = () => ({ no_spoilers: box.checked });

/** @param {() => void} changed */
export const onSpoilersChange = (changed) => box.addEventListener("change", changed);

onSpoilersChange(() => keep(spoilersField()));
