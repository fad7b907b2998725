"""From the benchmark's samples to its tables and its chart."""
