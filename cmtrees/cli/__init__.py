"""The command line: one file a command, each a thin wrapper round a function."""
