import threading
from collections.abc import Callable


def start_thread(name: str, work: Callable[[], object]) -> bool:
    """Runs `work` on a thread that does not keep the process alive, if one can be started.

    Python 3.12 starts none once it is exiting, and a last flush must still go out.
    """
    try:
        threading.Thread(target=work, name=name, daemon=True).start()
    except RuntimeError:
        return False
    return True
