"""The Python benchmark, against nanobind."""
