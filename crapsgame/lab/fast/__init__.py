"""Many sessions at once in NumPy. It holds no rules: `tables` asks the engine for them all."""
