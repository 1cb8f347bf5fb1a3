import threading
from collections.abc import Callable

from .._protocol.errors import NexusError
from .._protocol.labels import GivenLabels, check_labels
from .._runtime.error_listener import ErrorListener, as_nexus_error
from .._runtime.threads import StepLock, run_deferred
from .._spool.memory_spool import MemorySpool
from .._spool.spool import Spool, SpoolRow
from .blocks import Blocks
from .capture_rule import CaptureRule
from .conversations import Conversations
from .ids import Clock, random_hex
from .secrets import ExposedSecrets
from .write_queue import WriteQueue

# Rejected events that are remembered one by one. Past this, nothing earlier is referred to.
_MAX_REJECTED = 10_000
# Customers whose default operation is remembered. A forgotten one just gets a new operation.
_MAX_DEFAULT_OPERATIONS = 10_000


class Intake:
    """The way into the spool, which all the sessions of a recorder share."""

    def __init__(
        self,
        spool: Spool,
        destination: str,
        capture: CaptureRule,
        labels: GivenLabels | None,
        notify: Callable[[], None],
        on_error: ErrorListener,
    ) -> None:
        self.capture = capture
        self.labels = check_labels({} if labels is None else labels)
        # The value that was last recorded of each label, by session ID, customer and name.
        self.recorded_labels: dict[tuple[str, str, str], str] = {}
        self.on_error = on_error
        self.clock = Clock()
        self.secrets = ExposedSecrets()
        self.closed = False
        # By these, a recorder from `init` learns whether the application is set up right.
        self.has_seen_call = False
        self.on_block_end: Callable[[], None] | None = None
        # It keeps nothing, so the process-wide tap leaves its calls alone.
        self.is_off = False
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
        self.queue = WriteQueue()
        self.blocks = Blocks()
        # What ends each open call or tool, oldest first.
        self.unfinished: dict[Callable[[], None], bool] = {}
        # The keys of events that the server will never have. When full, it is replaced.
        self.rejected: set[str] = set()
        self.conversations = Conversations()
        self._counting = threading.RLock()
        self.refused = self.dropped = 0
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

    def end_unfinished(self) -> None:
        run_deferred()
        for end in reversed(list(self.unfinished)):
            end()
            run_deferred()

    def note_rejection(self, event_key: str) -> None:
        if len(self.rejected) >= _MAX_REJECTED:
            self.rejected = set()
        self.rejected.add(event_key)
        # It may have held labels.
        self.recorded_labels.clear()

    def count_refusal(self, is_dropped: bool = False) -> None:
        with self._counting:
            self.refused += 1
            self.dropped += is_dropped
