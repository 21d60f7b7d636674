"""Messages and progress bars, on standard error."""

import logging
from collections.abc import Iterable

log = logging.getLogger("rxncast")


def track[T](items: Iterable[T], description: str, total: int) -> Iterable[T]:
    """Show a bar while `items` is consumed, if the `rxncast` logger lets INFO through."""
    if not total or not log.isEnabledFor(logging.INFO):
        return items
    from rich import console, progress

    return progress.track(items, description, total, console=console.Console(stderr=True))
