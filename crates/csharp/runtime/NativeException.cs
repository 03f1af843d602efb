namespace bw_module;

/// <summary>A failure in the library, of a kind that .NET has no exception for.</summary>
public partial class NativeException : global::System.Exception {
    /// <summary>An exception with this message.</summary>
    public NativeException(string message, global::System.Exception? inner = null)
        : base(message.Length > 0 ? message : null, inner) { }
}
