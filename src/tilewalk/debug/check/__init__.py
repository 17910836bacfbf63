"""Test someone's solver: run it on many maps, compare its answers, and shrink a failure.

A check has three stages, and `Checker` takes every solver through them.

1. `detect` finds out how the solver works. A command is first run on the user's own input, as a
   *control*. Then the solver gets a few *probes*, which are maps whose answers are easy to
   recognise. What they show is a *study*.
2. `campaign` runs the solver on the maps of a `plan`, until one of them fails. `inside` looks for
   *leads* in what a wrong run printed and, through `watch`, in its variables. `smaller` checks a
   copy of the solver with smaller numbers in its source.
3. `steadiness` makes sure of that failure, `experiments` find each fault, `shrinking` makes its map
   smaller, `blame` looks for a known mistake, and `reports` tell the user.

These words are used throughout:

- A *feed* is the way in which a map reaches the solver, such as stdin or a file of some name.
- A *run* is what the solver did with one map, and a *trial* is a run with its *verdict*.
- A *locator* is where in the solver's output one part's answer stands.
- A *by-product* is a true number that is not an answer, such as the size of the map.
"""
