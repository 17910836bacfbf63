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
  // Safari gives no lines for errors in code from eval, so it is loaded as a script.
  const code = `self.solver = async () => {${asFunctionBody(data.source)}\n};`;
  request.address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  const scope = /** @type {any} */ (self);
  scope.importScripts(request.address);
  runToTheEnd(scope.solver);
};
