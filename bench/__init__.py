"""Benchmarks against other binding tools: shared inputs here, and a folder for each host."""
