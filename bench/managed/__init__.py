"""What the Java and C# benchmarks share: both are against SWIG."""
