"""The Python half of the playground, which runs in the browser.

A *job* is a generator. It yields *messages*, each of which says what the page is to show, as soon
as that is known. Keys that end in `html` hold markup in which all text has been escaped, and the
rest is text. A job's one argument is the *form*: the values of its tab's fields.
"""
