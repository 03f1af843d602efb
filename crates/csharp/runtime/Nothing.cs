namespace bw_module;

/// <summary>The type of a parameter that takes only null.</summary>
public sealed class Nothing {
    private Nothing() { }
}
