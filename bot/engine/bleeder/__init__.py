"""Bleeder: four paramedics, one patient, simultaneous secret plays."""
