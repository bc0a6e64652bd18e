"""Training: one command, one config format and one PyTorch loop, with one file a task."""
