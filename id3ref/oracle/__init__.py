"""Verdicts on trees that other programs built."""
