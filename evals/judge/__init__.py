"""Trains the embedded translator's judge. docs/judge.md tells how."""
