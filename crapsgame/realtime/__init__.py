"""Sockets: the consumer, each table's hub, and the process's timers."""
