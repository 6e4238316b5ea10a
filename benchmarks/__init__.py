"""Measurements of the real server over real sockets. See docs/performance.md."""
