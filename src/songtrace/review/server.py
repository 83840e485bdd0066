"""Serve an output folder to this computer's browser."""

import logging
import socket
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

import waitress
from threadpoolctl import threadpool_limits

from songtrace.errors import InputError
from songtrace.review.access import Guard
from songtrace.review.app import create_app
from songtrace.review.session import Folder

HOST = "127.0.0.1"
THREADS = 6  # as many requests as a browser makes at once


def serve(folder: Path, port: int | None = None, browser: bool = True) -> None:
    """Until Ctrl+C. Without a `port`, any free one."""
    results = Folder(folder)
    if not results.birds():
        raise InputError(
            f"{folder} holds no bird to review. Give the output folder of `songtrace run`. If an "
            f"older version wrote it, bring it up to date first: songtrace run -o {folder}"
        )
    guard = Guard(create_app(results))
    try:
        listener = socket.create_server((HOST, port or 0))
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot listen on port {port}: {error}. Choose another --port.") from None
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a sheet's pictures do queue up
    server = waitress.create_server(guard, sockets=[listener], threads=THREADS)
    address = f"http://{HOST}:{listener.getsockname()[1]}"
    print(f"Open {address}/{guard.token}/", flush=True)
    print("Every edit is saved as you make it. Press Ctrl+C here when you are done.", flush=True)
    if browser:
        # The browser's command line is public on a shared computer, so it does not get the token.
        opening = Thread(target=webbrowser.open, args=[f"{address}/{guard.ticket}"], daemon=True)
        opening.start()
    # Its matrices are small, and idle threads of the libraries would spin beside the browser.
    with suppress(KeyboardInterrupt), threadpool_limits(1):
        server.run()
