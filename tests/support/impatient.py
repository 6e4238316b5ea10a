"""`craps`, with its minutes of patience for a reader cut to seconds. It notes each piece made."""

IDLE_SECONDS, STALL_SECONDS = 1, 3
PIECE = "made a piece"

if __name__ == "__main__":
    import daphne.server  # noqa: F401  (it must choose Twisted's reactor)
    from twisted.web.http import HTTPChannel

    from casino.cli import main
    from casino.internals import sending
    from casino.serving import downloads

    def make_and_note(pieces, make=downloads._next):
        print(PIECE, flush=True)
        return make(pieces)

    downloads._next, sending.STALL_SECONDS = make_and_note, STALL_SECONDS
    wait = HTTPChannel.setTimeout
    HTTPChannel.setTimeout = lambda channel, seconds: wait(channel, seconds and IDLE_SECONDS)
    HTTPChannel.abortTimeout = 0
    main()
