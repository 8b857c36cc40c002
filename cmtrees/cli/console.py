"""Messages for the user, on standard error."""

from rich.console import Console

# Messages quote users' text, which must never be read as markup or emoji codes.
console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


def report_error(message: str) -> None:
    console.print(f"error: {message}", style="red")
