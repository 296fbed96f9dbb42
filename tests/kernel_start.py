"""Run first in each test's kernel, which would spend a fifth of its time collecting garbage."""

__import__("gc").set_threshold(200_000)  # No name is left for a lesson to find.
