"""Bleeder's one picture, the chart, and the portrait on it."""
