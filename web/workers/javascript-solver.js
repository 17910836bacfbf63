// Runs a pasted JavaScript solver once.
import { install } from "./node.js";
import { fail, lineOf, request } from "./run.js";
import { asFunctionBody } from "./script.js";
import { runToTheEnd } from "./timers.js";

addEventListener("error", (event) => {
  event.preventDefault();
  fail(event.error, lineOf(event.error) ?? event.error?.line);
});
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  fail(event.reason);
});

self.onmessage = ({ data }) => {
  Object.assign(request, data);
  install();
  // biome-ignore lint/security/noGlobalEval: running the user's code is this worker's purpose.
  const evaluate = eval;
  runToTheEnd(
    evaluate(`(async () => {${asFunctionBody(data.source)}\n})\n//# sourceURL=solver.js`),
  );
};
