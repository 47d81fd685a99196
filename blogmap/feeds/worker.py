"""The program of a process that prepares feeds. It ends with its input."""

import gc
import os
import pickle
import sys
import traceback
from contextlib import suppress

from blogmap.feeds.prepare import prepare_feed


def serve() -> None:
    gc.freeze()
    gc.set_threshold(50_000)  # a feed makes many objects and few cycles
    while True:
        arguments = pickle.load(sys.stdin.buffer)
        try:
            result: object = prepare_feed(*arguments)
        except Exception as error:
            error.add_note(traceback.format_exc())  # a traceback cannot be pickled
            result = error
        sys.stdout.buffer.write(pickle.dumps(result))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        serve()
    os._exit(0)  # without flushing to a parent that has gone
