"""The Java benchmark, against SWIG."""
