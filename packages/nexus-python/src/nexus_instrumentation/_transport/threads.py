import threading
from collections.abc import Callable


def run_in_background(name: str, work: Callable[[], object]) -> None:
    """Runs `work` on a thread that does not keep the process alive."""
    try:
        threading.Thread(target=work, name=name, daemon=True).start()
    except RuntimeError:
        # Python 3.12 starts no thread once it is exiting, and a last flush must still go out.
        work()
