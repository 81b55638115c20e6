"""Arguments, signals, progress, exit codes and installing."""
