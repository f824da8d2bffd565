"""Hand out the values of a page's {eval}s. An expression can have another one each time."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable


def in_turn(values: Iterable[tuple[str, str]], *, otherwise: str) -> Callable[[str], str]:
    """From each expression and its value in page order, a function for an expression's next one."""
    waiting: defaultdict[str, deque[str]] = defaultdict(deque)
    for expression, value in values:
        waiting[expression.strip()].append(value)

    def next_value(expression: str) -> str:
        left = waiting[expression.strip()]
        return left.popleft() if left else otherwise

    return next_value
