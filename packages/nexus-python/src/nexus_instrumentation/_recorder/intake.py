import threading
from collections.abc import Callable
from typing import TypeVar

from .._protocol.errors import NexusError
from .backlog import Backlog
from .capture_rule import CaptureRule
from .conversations import Conversations
from .error_handler import ErrorHandler, as_nexus_error
from .ids import Clock, random_hex
from .memory_spool import MemorySpool
from .recording_thread import RecordingThread
from .spool import Spool, SpoolRow
from .step_lock import StepLock

T = TypeVar("T")

# Customers whose default operation is remembered. A forgotten one just gets a new operation.
_MAX_DEFAULT_OPERATIONS = 10_000


class Intake:
    """The way into the spool, which all the sessions of a recorder share."""

    def __init__(
        self,
        spool: Spool,
        destination: str,
        capture: CaptureRule,
        notify: Callable[[], None],
        on_error: ErrorHandler,
    ) -> None:
        self.capture = capture
        self.on_error = on_error
        self.clock = Clock()
        self.closed = False
        # How many forks lie between the process that made the recorder and this one.
        self.generation = -1
        # Whether storing an event can wait for a disk, or for another process.
        self.may_block = not isinstance(spool, MemorySpool)
        self._spool = spool
        self._destination = destination
        self._notify = notify
        self._operations: dict[str, str] = {}
        self.begin_process()

    def begin_process(self) -> None:
        # Held from an event's timestamp until it is stored, so that the two orders agree.
        self.lock = StepLock()
        self.thread = RecordingThread()
        self.backlog = Backlog(self.thread)
        self.conversations = Conversations()
        self._counting = threading.RLock()
        self.refused = 0
        self.generation += 1

    def default_operation(self, customer: str) -> str:
        if len(self._operations) >= _MAX_DEFAULT_OPERATIONS:
            self._operations.clear()
        known = self._operations.get(customer)
        return known or self._operations.setdefault(customer, f"rec-{random_hex(16)}")

    def store(self, row: SpoolRow) -> None:
        """Call it under `lock`."""
        if self.closed:
            raise NexusError("RECORDER_CLOSED", "the recorder is closed")
        try:
            self._spool.append(self._destination, row)
        except NexusError:
            raise
        except Exception as error:
            raise as_nexus_error(error) from error
        self._notify()

    async def off_loop(self, work: Callable[[], T]) -> T:
        """Runs work that records, without letting it hold up the event loop."""
        return await self.thread.run(work) if self.may_block else work()

    def count_refusal(self) -> None:
        with self._counting:
            self.refused += 1
