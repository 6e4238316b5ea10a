"""The code that relies on undocumented parts of other libraries.

Outside it, only the session store and the rows that `store/sql.py` builds do so.

docs/performance.md says what each reach buys, pyproject.toml bounds the versions reached into, and
tests/casino/internals runs each against the real library.
"""
