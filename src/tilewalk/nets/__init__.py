"""The public `Net`, and all that is found out about one.

`analysis` does the work, and `survey` and `identity` put it into `results`. `census` does so for
many nets, and `report` and `drawing` show them.
"""
