"""Run first in each test's kernel, whose imports are slowed by collecting garbage."""

__import__("gc").set_threshold(200_000)  # No name is left for a lesson to find.
