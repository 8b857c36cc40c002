"""Values, errors and limits. Nothing here knows a file format or imports torch."""
