"""The program of a process that prepares feeds. It ends with its input."""

import gc
import os
import pickle
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from blogmap.feeds.prepare import prepare_feed


def serve() -> None:
    gc.freeze()
    gc.set_threshold(50_000)  # a feed makes many objects and few cycles
    sender = ThreadPoolExecutor(1)  # so that the next feed is read while a busy parent takes this one
    while True:
        arguments = pickle.load(sys.stdin.buffer)
        try:
            result: object = prepare_feed(*arguments)
        except Exception as error:
            error.add_note(traceback.format_exc())  # a traceback cannot be pickled
            result = error
        sender.submit(_send, pickle.dumps(result))


def _send(answer: bytes) -> None:
    sys.stdout.buffer.write(answer)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    with suppress(EOFError, pickle.UnpicklingError):
        serve()
    os._exit(0)  # without flushing to a parent that has gone
