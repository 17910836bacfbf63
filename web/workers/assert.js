// Node's assert module, for a pasted solver.
import { lineOf, partial, request } from "./run.js";

/** @typedef {(one: any, other: any) => boolean} Comparison */

/** @type {(same: Comparison, one: any, other: any) => boolean} */
function isAlike(same, one, other) {
  if (!(one instanceof Object && other instanceof Object)) return same(one, other);
  const [mine, yours] = [one, other].map((value) =>
    value instanceof Set || value instanceof Map ? [...value.entries()] : Object.entries(value),
  );
  /** @type {(entry: unknown[]) => boolean} */
  const isShared = (entry) =>
    yours.some((pair) => pair.every((part, n) => isAlike(same, entry[n], part)));
  return mine.length === yours.length && mine.every(isShared);
}

/** @type {(same: Comparison) => Comparison} */
const deeply = (same) => (one, other) => isAlike(same, one, other);

/** @type {(holds: unknown, message: unknown) => void} */
function check(holds, message) {
  if (holds) return;
  const error = Object.assign(new Error(`${message}`), { name: "AssertionError" });
  if (!request.skipped.includes(lineOf(error) ?? 0)) throw error;
}

/** @type {(same: Comparison, wanted?: boolean) => (one: unknown, other: unknown, message?: string) => void} */
const comparing =
  (same, wanted = true) =>
  (one, other, message) =>
    check(
      same(one, other) === wanted,
      message ?? `${one} is ${wanted ? "not " : ""}equal to ${other}`,
    );

/** @type {(same: Comparison) => any} `same` is how `equal` and `deepEqual` compare. */
function assertions(same) {
  /** @type {(value: unknown, message?: string) => void} */
  const ok = (value, message) => check(value, message ?? `${value} is not true`);
  return partial(
    "assert",
    Object.assign(ok, {
      ok,
      fail: (message = "Failed") => check(false, message),
      equal: comparing(same),
      notEqual: comparing(same, false),
      deepEqual: comparing(deeply(same)),
      notDeepEqual: comparing(deeply(same), false),
      strictEqual: comparing(Object.is),
      notStrictEqual: comparing(Object.is, false),
      deepStrictEqual: comparing(deeply(Object.is)),
      notDeepStrictEqual: comparing(deeply(Object.is), false),
    }),
  );
}

export const strict = assertions(Object.is);
// biome-ignore lint/suspicious/noDoubleEquals: this is how Node's legacy assertions compare.
const loosely = /** @type {Comparison} */ ((one, other) => one == other);
export const assert = Object.assign(assertions(loosely), { strict });
strict.strict = strict;
