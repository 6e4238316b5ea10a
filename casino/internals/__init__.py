"""The code that relies on undocumented parts of other libraries, but for the session store.

docs/performance.md says what each reach buys, pyproject.toml bounds the versions reached into, and
tests/casino/internals runs each against the real library.
"""
