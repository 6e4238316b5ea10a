"""The only code that writes: lock, load the engine, apply a command, store, publish."""
