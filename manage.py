#!/usr/bin/env python
"""The same as the `craps` command."""

from casino.cli import main

if __name__ == "__main__":
    main()
