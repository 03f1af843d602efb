namespace bw_module;

/// <summary>A Rust panic.</summary>
public sealed partial class Panic : NativeException {
    /// <summary>A panic with this message.</summary>
    public Panic(string message) : base(message) { }
}
