"""Runs calls in two processes at the same moment."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager

_barrier = None


def _join(barrier):
    global _barrier
    _barrier = barrier


def _call(opener, method, arguments):
    _barrier.wait(120)
    with closing(opener()) as connector:
        return getattr(connector, method)(*arguments)


@contextmanager
def two_processes():
    """Gives `race((opener, method, *arguments), (opener, method, *arguments))`, which returns both results."""
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(2, context, _join, (context.Barrier(2),)) as pool:

        def race(*calls):
            futures = [pool.submit(_call, opener, method, arguments) for opener, method, *arguments in calls]
            return [future.result() for future in futures]

        yield race
