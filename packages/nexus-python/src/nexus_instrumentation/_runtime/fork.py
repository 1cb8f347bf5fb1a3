"""Tells spools and recorders about `os.fork`, which copies their state but not their threads."""

import os
import threading
import weakref


class ForkAware:
    def _before_fork(self) -> None:
        """Runs in the thread that forks."""

    def _after_fork_in_parent(self) -> None:
        """Undoes `_before_fork`."""

    def _after_fork_in_child(self) -> None:
        """Must replace every lock: a thread that did not come along may have held it."""


# Held across a fork, so that nothing joins between the hooks.
membership = threading.RLock()
_members: weakref.WeakSet[ForkAware] = weakref.WeakSet()
_forking: list[ForkAware] = []


def watch_forks(member: ForkAware) -> None:
    with membership:
        _members.add(member)


def _before() -> None:
    membership.acquire()
    for member in list(_members):
        _forking.append(member)
        member._before_fork()


def _after_in_parent() -> None:
    while _forking:
        _forking.pop()._after_fork_in_parent()
    membership.release()


def _after_in_child() -> None:
    while _forking:
        _forking.pop()._after_fork_in_child()
    membership.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before, after_in_parent=_after_in_parent, after_in_child=_after_in_child
    )
