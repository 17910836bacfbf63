// The fields of a map's and a net's forms that a link can hold, with their blank values.

export const FIELDS = {
  map: { map: "", steps: "", tiled: false, pick: "", pipe: "" },
  net: { tiling: "", net: "", name: "", vertex: "", site: "", nodes: "", atoms: false },
};

/**
 * The `blank` form, with each of its fields that the `values` have in the right type.
 * @type {<Form extends object>(blank: Form, values: Record<string, unknown>) => Form}
 */
export function filled(blank, values) {
  const given = Object.entries(blank)
    .filter(([name, usual]) => typeof values[name] === typeof usual)
    .map(([name]) => [name, values[name]]);
  return { ...blank, ...Object.fromEntries(given) };
}
