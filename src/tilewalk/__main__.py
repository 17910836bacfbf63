"""`python -m tilewalk`."""

from tilewalk.cli import main

raise SystemExit(main())
