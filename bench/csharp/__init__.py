"""The C# benchmark, against SWIG."""
