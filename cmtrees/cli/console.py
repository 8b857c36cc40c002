"""Messages for the user, on standard error."""

from rich.console import Console

from cmtrees.io.entries import Notes

# Messages quote users' text, which must never be read as markup or emoji codes.
console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


def report_error(message: str) -> None:
    console.print(f"error: {message}", style="red")


def report_skipped(fault: object) -> None:
    console.print(f"skipped: {fault}", style="yellow")


def report_choices(notes: Notes) -> None:
    """What the reader has chosen or doubts since it was last asked, in time to stop the run."""
    while notes.choices:
        console.print(notes.choices.pop(0))
    while notes.warnings:
        console.print(f"warning: {notes.warnings.pop(0)}", style="yellow")


def report_notes(notes: Notes) -> None:
    """All that the reader has left to say, once the input is read."""
    report_choices(notes)
    for fault in notes.faults:
        report_skipped(fault)
    for what, count in (+notes.counts).items():
        console.print(f"  {what}: {count:,}")
