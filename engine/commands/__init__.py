"""One module for each command: `add_arguments(parser, say)` and `run(options, say)`."""
