"""Where people switch, and choosing sentences accordingly."""
