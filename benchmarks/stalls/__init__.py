"""Does other work in the server slow a quiet table? Each module here is one kind of work."""
